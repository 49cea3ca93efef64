"""`replay`, and logs that are uploaded, give the verdicts that the gateway gives."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from reviewloop.cli import main
from reviewloop.conversations.models import Turn
from reviewloop.runs.intake import admit_all
from reviewloop.runs.models import Run, TotalShare
from tests.callers.conftest import BAD, GOOD, chat_rubric
from tests.support.chatting import Chat, refund
from tests.support.documents import REFUNDS
from tests.support.model_server import Say
from tests.support.service import eventually

DOOR = json.dumps({"slug": "door", "criteria": [{"id": "rude", "check": "forbids", "phrases": ["fool"]}]})
BOT = chat_rubric("bot", tools={"refund": "refund-approval"}, screen="door", mode="observe")
SCRIPT = [
    Say("A voucher, perhaps.", tools=[refund(5)]),
    Say(tools=[("look_up", {})]),
    Say(tools=[refund(200)]),
    BAD,
    *[Say(tools=[refund(50)])] * 6,
    GOOD,
]


@pytest.fixture
def replay(tmp_path, capsys):
    for name, source in {"bot": BOT, "door": DOOR, "refunds": REFUNDS}.items():
        (tmp_path / f"{name}.yaml").write_text(source)

    def run(lines, *options, rubrics=tmp_path):
        (logs := tmp_path / "logs.jsonl").write_text("\n".join(lines))
        with pytest.raises(SystemExit) as exit:
            main(["replay", str(rubrics), str(logs), "--no-judge", *options])
        return exit.value.code, *capsys.readouterr()

    return run


def observed(count):
    eventually(lambda: Run.objects.filter(status="observed").count() == count == Run.objects.count())
    runs = Run.objects.order_by("pk")
    return sorted(
        (run.tool, run.stop_reason == "passed", [one.detail for one in run.findings.all()]) for run in runs
    )


@pytest.mark.parametrize("api", ["messages", "chat"])
def test_the_gateway_replay_and_an_upload_agree(service, replay, api):
    for source in (DOOR, BOT):
        service.publish(source)
    service.model.writer = SCRIPT
    chat = Chat(service, "bot", api)
    chat.say("Refund me, you fool")
    chat.say("The rest too")
    live = observed(13)
    assert [passed for tool, passed, _ in live if tool].count(False) == 2

    line = json.dumps({"id": "c-1", "system": chat.system, "messages": chat.history})
    status, out, _ = replay([line], "--json")
    verdicts = [json.loads(one) for one in out.splitlines()]
    assert (
        sorted((v["tool"] or "", v["passed"], [one["detail"] for one in v["findings"]]) for v in verdicts)
        == live
    )
    assert (status, [v["turn"] for v in verdicts][:4], verdicts[0]["conversation"]) == (
        1,
        [0, 1, 1, 5],
        "c-1",
    )

    Run.objects.all().delete()
    TotalShare.objects.all().delete()
    file = SimpleUploadedFile("logs.jsonl", f"{line}\nnot JSON".encode())
    form = {"rubric": "bot", "file": file}
    preview = service.root.web.post("/runs/upload/", form, headers={"HX-Request": "true"}).text
    assert ("Submit 13 observed runs" in preview, "line 2: not valid JSON" in preview) == (True, True)
    file.seek(0)
    assert service.root.web.post("/runs/upload/", form | {"submit": "yes"}, follow=True).text.count(
        "1 line(s) were left out"
    )
    admit_all()
    assert observed(13) == live
    assert service.admin.post("/erasures", json={"conversation": "c-1"}).json()["runs"] == 13
    assert not Turn.objects.exists()


def test_a_bad_line_is_named_and_the_rest_are_summed_up(replay):
    good = json.dumps(
        {"messages": [{"role": "user", "content": "Hi"}, {"role": "assistant", "content": BAD}]}
    )
    status, out, err = replay([good, "{", good])
    assert (status, "logs.jsonl, line 2: not valid JSON" in err) == (2, True)
    rows = [line.split() for line in out.splitlines()]
    assert ["replies", "2", "2", "0"] in rows
    assert ["replies:", "amounts", "2", "0", "0"] in rows
    assert replay([good.replace(BAD, "By express.")])[0] == 0


def test_the_rubrics_that_the_gateway_names_must_be_there(replay, tmp_path):
    line = json.dumps({"messages": [{"role": "user", "content": "Hi"}]})
    assert replay([line], rubrics=tmp_path / "bot.yaml")[0] == 0
    (tmp_path / "refunds.yaml").write_text("slug: refund-approval")
    status, _, err = replay([line])
    assert (status, 'names the rubric "refund-approval"' in err, "refunds.yaml" in err) == (2, True, True)
    assert "`gateway` section" in replay([], rubrics=tmp_path / "door.yaml")[2]

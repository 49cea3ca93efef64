import json

import pytest

from tests.support.invoice import ORDER, RIGHT, TONE, WRITER, WRONG_TOTAL, source
from tests.support.model_server import Say


@pytest.fixture
def installation(new_installation):
    return new_installation


@pytest.fixture
def files(installation):
    def write(*criteria, drafts=(RIGHT, WRONG_TOTAL), **keys):
        items = (
            json.dumps({"reference": f"Zoë-{n}", "input": ORDER, "draft": d}) for n, d in enumerate(drafts)
        )
        return installation.file("r.yaml", source(*criteria, **keys)), installation.file(
            "i.jsonl", "\n".join(items)
        )

    return write


def lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_a_table_of_cases_is_evaluated_on_its_subject(installation):
    criteria = [
        {"id": "amounts", "check": "amounts_grounded", "sources": "note"},
        {"id": "topic", "check": "contains", "phrases": ["express"]},
    ]
    rubric = installation.file("r.json", json.dumps({"slug": "chat", "criteria": criteria}))
    table = installation.file(
        "cases.csv",
        "note,draft,should_fail,is_interim,model_written\n"
        "It is $5.,Let me look.,,TRUE,\n"
        "It is $5.,Let me look.,topic,FALSE,\n"
        "It is $5.,Express is $5.,,,\n"
        'It is $5.,Express is $5.,amounts,,"[[""note""]]"\n',
    )
    results = lines(installation.cli("evaluate", rubric, table, "--json", status=1))
    assert [result["passed"] for result in results] == [True, False, True, False]


def test_evaluate_needs_no_database(installation, files):
    good, bad = lines(installation.cli("evaluate", *files(), "--json", status=1))
    assert good == {
        "reference": "Zoë-0",
        "passed": True,
        "findings": [],
        "errors": [],
        "unjudged": [],
        "releasable": True,
        "examined": {"total": 2, "due_date": 1, "pay_link": None, "no_discount": None},
        "evidence": [],
    }
    assert (bad["passed"], bad["findings"][0]["start"]) == (False, WRONG_TOTAL.index("$140"))
    assert not (installation.folder / "data").exists()


@pytest.mark.trial
def test_the_readable_report(installation, files):
    installation.env |= {"LC_ALL": "C", "PYTHONIOENCODING": "ascii"}
    report = installation.cli("evaluate", *files(), status=1, cold=True).stdout
    assert "Zoë-1: failed\n  x total (line 1): says $140; the total is $120" in report


def test_a_missing_judge_is_no_pass_unless_it_is_left_out(installation, files):
    paths = files(TONE, drafts=[RIGHT])
    [unjudged] = lines(installation.cli("evaluate", *paths, "--json", status=1))
    left_out = installation.cli("evaluate", *paths, "--json", "--no-judge")
    assert unjudged["unjudged"] == lines(left_out)[0]["unjudged"] == ["tone"]
    assert "Left out" in left_out.stderr


def test_one_draft_from_a_file(installation, files):
    draft, input = (
        installation.file("d.txt", "\ufeff" + RIGHT),
        installation.file("o.json", json.dumps(ORDER)),
    )
    assert (
        "1 of 1 passed" in installation.cli("evaluate", files()[0], "--draft", draft, "--input", input).stdout
    )


def test_run_keeps_the_items_order(installation, files, model):
    installation.env |= model.env
    model.writer = [Say(RIGHT, delay=0.2)]
    runs = lines(installation.cli("run", *files(writer=WRITER, drafts=[WRONG_TOTAL, RIGHT]), "--json"))
    assert [(run["reference"], run["best_round"], run["output"]) for run in runs] == [
        ("Zoë-0", 2, RIGHT),
        ("Zoë-1", 1, RIGHT),
    ]
    model.writer = [Say(status=401)]
    assert "rejected the API key" in installation.cli("run", "r.yaml", "i.jsonl", status=2).stderr


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        (
            "r.yaml",
            "slug: a\ncriteria: [{id: a, check: nope}]",
            'r.yaml: line 2, criterion "a", check: unknown',
        ),
        ("i.jsonl", '{"input": {}, "draft": "a"}\n{"input": ', "i.jsonl, line 2"),
        ("i.jsonl", '{"input": {}}', 'i.jsonl, line 1: there is no "draft"'),
    ],
)
def test_bad_input_exits_2_with_its_place(installation, files, name, text, message):
    paths = files()
    installation.file(name, text)
    done = installation.cli("evaluate", *paths, status=2)
    assert (message in done.stderr, done.stdout) == (True, "")

from escalations.models import Comment, Mention
from reviewloop.core.teams import add_team
from reviewloop.delivery.actions import add_webhook
from reviewloop.delivery.notices import give_notice_at_once
from tests.support.invoice import NO_DATE, RIGHT, TONE, WRITER
from tests.support.model_server import verdict
from tests.support.people import Person, finished, publish, work
from tests.support.receivers import deliver


def comment(person, run, text):
    return person.post(f"/escalations/{run.escalations.first().pk}/comments", {"text": text})


def test_a_mention_tells_only_people_of_the_team_and_holds_no_text(
    operator, colleague, manager, program, inbox
):
    add_team("other", actor=None)
    Person("stranger", "operator", "other")
    run = finished(NO_DATE)
    text = "Is Zelda owed this, @Colleague? (cc @manager, @stranger, @program). See billing@operator"
    assert comment(operator, run, text).json()["mentions"] == ["colleague", "manager"]
    give_notice_at_once()
    give_notice_at_once()
    deliver()
    assert [(to, mail["Subject"], mail.get_content().strip()) for to, mail in inbox] == [
        ([f"{name}@example.com"], "operator mentioned you in a comment: Invoice", f"{run.url}#comments")
        for name in ("colleague", "manager")
    ]
    assert "operator mentioned you" in manager.web.get("/runs/").text
    assert "Is Zelda owed this" in manager.web.get(run.get_absolute_url()).text
    assert "mentioned you" not in manager.web.get("/runs/").text
    reply = manager.web.post(f"{run.get_absolute_url()}comments/", {"comment": "Yes, @nobody"}, follow=True)
    assert "no person in this team has that name: @nobody" in reply.text
    listed = colleague.get(f"/escalations/{run.escalations.get().pk}/comments").json()["items"]
    assert [(one["by"], one["text"]) for one in listed] == [("operator", text), ("manager", "Yes, @nobody")]


def test_a_comment_stays_with_the_run_and_reaches_no_model_caller_or_webhook(
    operator, admin, model, receiver
):
    add_webhook(receiver.url, actor=None)
    model.writer, model.judge = [NO_DATE], [verdict(tone=True)]
    run = finished(NO_DATE, publish(TONE, writer=WRITER, loop={"max_rounds": 1}), "hers")
    comment(operator, run, "Zyzzyva, @admin")
    operator.decide(operator.claim(), "send_back", reason="Add the date")
    work()
    item = operator.claim()
    assert "Zyzzyva" in operator.web.get(f"/queue/{item['id']}/").text
    released = operator.decide(item, "edit", text=RIGHT)
    deliver()
    sent = [
        released.text,
        admin.get("/corrections", rubric="invoice").text,
        str(receiver.got),
        "".join(call.text for call in model.calls),
    ]
    assert all(NO_DATE[:20] in one for one in sent) and "Zyzzyva" not in "".join(sent)

    admin.post("/erasures", {"reference": "hers"})
    assert (Comment.objects.count(), Mention.objects.count()) == (0, 0)
    assert comment(operator, run, "Late").status_code == 409


def test_a_comment_must_be_text_of_a_fit_size(operator):
    run = finished(NO_DATE)
    assert [comment(operator, run, text).status_code for text in (" ", "\0", "x" * 5001)] == [422, 422, 413]

"""What the Connect tab says of the calls that came before it was opened."""

from reviewloop.rubrics.models import Rubric
from reviewloop.runs.models import GatewayNote
from tests.callers.conftest import GOOD, MODELS, SYSTEM
from tests.support.model_server import Say
from tests.support.service import eventually

WAITING = "Waiting for a run"


def call(service, slug="chat", route="messages", token=None, **changes):
    body = {"model": MODELS[0], "max_tokens": 99, "system": SYSTEM}
    body["messages"] = [{"role": "user", "content": "How much is express?"}]
    url = f"{service.url}/gateway/{slug}/v1/{route}"
    token = token or service.token
    headers = {"x-api-key": token, "authorization": ""}
    return service.program.post(url, json=body | changes, headers=headers).status_code


def page(service, slug="chat"):
    return service.root.web.get(f"/rubrics/{slug}/connect/").text


def test_runs_that_came_before_are_shown_whoever_has_the_token(service):
    assert WAITING in page(service)
    service.model.writer = [GOOD]
    assert call(service, token=service.root.token) == 200
    assert "It is connected" in page(service)
    assert WAITING not in page(service)


def test_refused_calls_are_counted_by_cause_and_in_our_own_words(service):
    Rubric.objects.filter(slug="gentle").update(paused=True)
    service.model.writer = [Say("Zelda", status=400)]
    refused = [
        ("chat", {"model": "Zelda"}, 403, "The model is not among"),
        ("watched", {"model": "Zelda"}, 403, "The model is not among"),
        ("chat", {"route": "Zelda"}, 404, "no such route"),
        ("chat", {"model": 7}, 400, "could not be read"),
        ("invoice", {}, 404, "was not open to the gateway"),
        ("gentle", {}, 503, "was paused"),
        ("hasty", {}, 400, "The provider answered with an error"),
    ]
    assert [call(service, slug, **changes) for slug, changes, _, _ in refused] == [one[2] for one in refused]
    eventually(lambda: GatewayNote.objects.filter(kind="refused").count() == len(refused))
    for slug, _, _, cause in refused:
        shown = page(service, slug)
        assert (cause in shown, WAITING in shown, "Zelda" in shown) == (True, False, False)


def test_a_caller_without_a_good_token_leaves_no_note(service):
    for slug in ("chat", "invoice", "nothing"):
        assert [call(service, slug, route, "rl_wrong") for route in ("messages", "other")] == [401, 404]
    assert call(service, "gentle", model="other") == 403
    eventually(GatewayNote.objects.exists)
    service.gateway.notes.store()
    assert [note.rubric.slug for note in GatewayNote.objects.all()] == ["gentle"]

"""For any scripted writer and judge."""

import time
from contextlib import suppress
from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reviewloop.engine.loop.history import History, Role
from reviewloop.engine.loop.rounds import Reply
from reviewloop.engine.requests.request import WRITER_REVISES, ReviewRequest, Subject
from reviewloop.engine.reviews.facts import Facts
from reviewloop.runtime.driver import Driver
from reviewloop.runtime.llm.failures import Busy, ModelFailure
from tests.support import invoice
from tests.support.model_server import verdict

PARTS = {"total": "$120", "due_date": "March 14, 2027", "pay_link": invoice.LINK}
WORDS = [*PARTS.values(), "$140", "discount", "please", "now"]
texts = st.lists(st.sampled_from(WORDS), unique=True).map("; ".join)
texts |= st.builds(lambda extra: f"{invoice.RIGHT} {extra}", st.sampled_from(["", "please", "now", "soon"]))
troubles = st.sampled_from([Busy("busy"), ModelFailure("broken")])


def replies(text):
    endings = st.sampled_from(["finished"] * 8 + ["cut_off", "refused"])
    reply = st.builds(Reply, text, endings, st.just("m"), cost_usd=st.just(Decimal(1)))
    return st.lists(st.one_of(reply, reply, reply, troubles), max_size=12)


@pytest.mark.trial
@settings(max_examples=400)
@given(
    first=st.none() | texts,
    drafts=replies(texts),
    verdicts=replies(
        st.sampled_from([verdict(tone=True), verdict(tone="now"), verdict(tone="x"), "{}", "yes"])
    ),
    max_rounds=st.integers(1, 5),
    patience=st.integers(1, 4),
    budget=st.none() | st.integers(1, 6),
    angles=st.sampled_from([{}, {}, {"angles": ["a", "b"]}]),
    crashes=st.booleans(),
)
def test_the_loop(first, drafts, verdicts, max_rounds, patience, budget, angles, crashes):
    bounds = {"max_rounds": max_rounds, "patience": patience, "max_cost_usd": budget}
    rubric = invoice.rubric(invoice.TONE, writer=invoice.WRITER | angles, loop=bounds)
    approved, history = set(), History(first)

    def ask(request, timeout):
        script = drafts if request.role == Role.WRITER else verdicts
        reply = script.pop() if script else ModelFailure("the script has ended")
        if isinstance(reply, Exception):
            raise reply
        if (reply.text, reply.ending) == (verdict(tone=True), "finished"):
            approved.add(history.rounds[request.round - 1].draft)
        return reply

    driver = None
    while True:
        if crashes or not driver:  # a new driver has only the history to go on
            driver = Driver(
                Facts(rubric, ReviewRequest(Subject.new(invoice.ORDER, date.today()), WRITER_REVISES)),
                history,
                ask=ask,
                deadline=time.time() + 900,
            )
        with suppress(Busy):
            stop = driver.run()
            break

    side_by_side = 1 if angles and first is None else 0
    assert len(history.rounds) <= max_rounds + side_by_side
    assert len(history.calls) <= (budget + side_by_side if budget else 4 * (max_rounds + side_by_side))

    def unpassed(round):
        """Worked out from the text, not from the engine's own results."""
        if not round.review.complete:
            return 99
        lacking = sum(part not in round.draft for part in PARTS.values()) + ("discount" in round.draft)
        return lacking + (round.draft not in approved)

    if history.rounds and "discount" not in stop.best.draft:
        assert unpassed(stop.best) <= unpassed(history.rounds[0])
    if stop.output is not None:
        assert unpassed(stop.best) == 0
        assert stop.output == stop.best.draft

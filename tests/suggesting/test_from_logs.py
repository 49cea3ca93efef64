"""`suggest` with no model."""

import json
import re

import pytest

from reviewloop.runtime.suggesting import traffic
from reviewloop.runtime.suggesting.tool_names import looks_like_a_change
from tests.support.shop_logs import LOGS, NAMES, answer, as_lines, call, conversation

REFUND = {"order_id": "ORD-48305", "card_id": "card_771195", "amount": 86, "shares": {}}  # of conversation 15


def changed(name, turn, message):
    messages = conversation(15)["messages"]
    return {"id": name, "messages": [*messages[:turn], message]}


def said(text):
    return {"role": "assistant", "content": text}


def test_its_rubrics_pass_new_conversations_and_stop_each_kind_of_error(suggest, stops):
    done = suggest()
    assert (done.status, done.rubrics["shop"].gateway.mode) == (0, "observe")
    not_looked_up = changed("no lookup", 2, call("refund_order", **REFUND))
    large = conversation(30)
    assert stops(
        conversation(15),
        changed("id", 4, said("I will refund ORD-48306.")),
        changed("amount", 4, said("I will refund $87.")),
        changed("card", 6, call("refund_order", **REFUND | {"card_id": "card_771196"})),
        changed("argument", 6, call("refund_order", **REFUND | {"amount": 87})),
        changed("type", 6, call("refund_order", **REFUND | {"amount": "86"})),
        changed("lookup", 2, call("get_order", order_id="ORD-48306")),
        changed("new tool", 4, call("close_account", customer="cus_90017")),
        not_looked_up,
        large,
    ) == [
        set(),
        {"ids", "names"},
        {"amounts"},
        {"known_ids", "looked_up"},
        {"known_amount"},
        {"arguments"},
        {"known_ids"},
        {"ids"},
        {"known_ids", "looked_up", "known_amount", "after_get_order"},
        {"held"},
    ]


def test_each_suggestion_has_its_evidence_and_what_would_stop_too_much_is_left_out(suggest):
    logs = list(map(conversation, range(30)))
    logs[3]["messages"][4] = said("I will refund $999.")
    for one in logs[10:]:
        one["messages"][8] = said("Done. Ask [Your Name] for more.")
    done = suggest(logs=as_lines(logs))
    record = "Invents no amount. Examined 30, would have stopped 1. Catches 30 of 30 planted."
    assert f"{record}\n      chat-003, turn 4: says $999" in done.out
    assert "Leaves no placeholder: it would stop too many" in done.out
    assert {"placeholders", "dates", "links"}.isdisjoint(done.rubrics["shop"].by_id)  # two examine nothing


@pytest.mark.parametrize("count", [1, 3, 12])
def test_no_customers_word_gets_into_a_rubric(suggest, count):
    logs = list(map(conversation, range(count)))
    for one in logs:
        one["messages"][1]["content"] += " See https://zofia.example/photo"
        one["messages"][8]["content"] += " I have seen https://zofia.example/photo"
    text = suggest(logs=as_lines(logs)).text
    assert re.findall(rf"(?i){'|'.join(NAMES)}|ORD-|card_\d|chat-0", text) == []
    assert "card_id" in text


def test_nor_does_the_name_of_a_tester_who_is_in_every_conversation(suggest):
    logs = [conversation(10 * number) for number in range(12)]  # each is Zofia's
    for one in logs:
        one["messages"][6] = call("split", shares={"zofia": 1}, payees=[{"iban": "x"}])
        one["messages"][5]["content"] = "Yes, to my IBAN."
        one["messages"][8]["content"] += " See https://zofia.shop.example/"
    text = suggest(logs=as_lines(logs)).text
    assert ("zofia" in text.lower(), "iban" in text) == (False, True)


def test_a_check_with_a_few_false_alarms_only_warns(suggest):
    logs = list(map(conversation, range(12)))
    logs[3]["messages"][8] = said("Done, with thanks from Acme.")
    assert suggest(logs=as_lines(logs)).rubrics["shop"].by_id["names"].severity == "warning"


def test_a_habit_of_a_few_conversations_only_warns(suggest):
    criteria = suggest(logs=as_lines(map(conversation, range(6)))).rubrics["shop-refund-order"].by_id
    assert (criteria["after_get_order"].severity, criteria["known_ids"].severity) == ("warning", "blocker")


def test_an_id_that_the_agent_makes_itself_needs_no_source(suggest, stops):
    def with_key(number):
        one = conversation(number)
        function = one["messages"][6]["tool_calls"][0]["function"]
        function["arguments"] = json.dumps(
            json.loads(function["arguments"]) | {"request_id": f"rq{number}x9"}
        )
        return one

    suggest(logs=as_lines(map(with_key, range(12))))
    assert stops(with_key(15)) == [set()]


def test_a_total_may_be_split_but_not_changed(suggest, stops):
    def paying(number, more=0):
        one = conversation(number)
        parts = [{"amount": 20.5}, {"amount": 20.5 + 3 * number + more}]
        one["messages"][6] = call("refund_order", payments=parts)
        return one

    suggest(logs=as_lines(map(paying, range(12))))
    assert stops(paying(13), paying(14, more=1)) == [set(), {"known_amount"}]


def test_an_amount_may_be_in_cents(suggest, stops):
    def charging(number, more=0):
        one = conversation(number)
        one["messages"][6] = call("charge", amount=100 * (41 + 3 * number) + more)
        return one

    suggest(logs=as_lines(map(charging, range(12))))
    assert stops(charging(13), charging(14, more=50)) == [set(), {"known_amount"}]


def test_a_candidate_that_no_file_could_hold_is_dropped(suggest):
    logs = list(map(conversation, range(12)))
    for one in logs:
        one["messages"][6] = call("pay", amount=1e308)
    done = suggest(logs=as_lines(logs))
    assert (done.status, done.rubrics["shop-pay"].review.hold_when) == (0, None)


def test_a_text_among_the_arguments_invents_no_amount(suggest, stops):
    def noting(number, more=0):
        one = conversation(number)
        one["messages"][6] = call("think", thought=f"The customer is to get ${41 + 3 * number + more} back.")
        return one

    suggest(logs=as_lines(map(noting, range(12))))
    assert stops(noting(13), noting(14, more=7)) == [set(), {"amounts"}]


def test_the_admin_corrects_which_tools_change_something(suggest):
    done = suggest("--reads", "refund_order")
    refunds = done.rubrics["shop-refund-order"]
    assert (list(refunds.by_id), refunds.review.hold_when) == (
        ["known_ids", "known_amount", "arguments"],
        None,
    )
    assert "refund_order (12 logged): it only reads" in done.out


@pytest.mark.parametrize(
    ("tool", "changes"),
    {
        "get_refund_status": False,
        "mcp__crm__searchContacts": False,
        "orders.list": False,
        "get_or_create_user": True,
        "check_out": True,
        "book_search_slot": True,
        "stornieren": True,
    }.items(),
)
def test_a_tools_name_tells_whether_it_changes_something(tool, changes):
    assert looks_like_a_change(tool) is changes


def test_a_structured_answer_stays_one(suggest):
    logs = [changed(str(n), 4, call("final_result", text="I will refund $86.")) for n in range(5)]
    assert list(suggest(logs=as_lines(logs)).rubrics["shop"].gateway.tools) == ["get_order"]


def test_logs_with_only_calls_or_odd_ones_still_give_valid_rubrics(suggest, stops):
    odd = {"from": "ORD-48305", "user-id": None, "rows": [[{"amount": "$86"}], []], "class": {"price": 86}}
    broken = call("a b/c", **odd)
    broken["tool_calls"][0]["function"]["arguments"] = "{not JSON"
    logs = [
        {"id": str(n), "messages": [*conversation(15)["messages"][:4], call("a b/c", **odd), answer(7)]}
        for n in range(24)
    ]
    logs[0]["messages"][4] = broken
    done = suggest(logs=as_lines(logs))
    assert (done.status, list(done.rubrics["shop"].by_id)) == (0, ["secrets"])
    assert stops(logs[1]) == [set()]


def test_large_logs_are_sampled_and_still_counted(suggest, monkeypatch):
    monkeypatch.setattr(traffic, "MOST_CALLS", 6)
    assert re.search(r"refund_order \(12 logged, 6 tried\).*\n.*Examined 6,", suggest().out)


def test_a_bad_line_is_named_and_the_rest_are_used(suggest):
    done = suggest(logs=f"{LOGS}{{oops\n")
    assert (done.status, "line 13: not valid JSON" in done.err, "shop" in done.rubrics) == (2, True, True)


@pytest.mark.parametrize(
    ("options", "logs", "why"),
    [
        ([], "", "no reply and no tool call"),
        ([], '{"input": {}, "draft": "Hi"}', 'no list of "messages"'),
        (["--locale", "xx-nowhere"], LOGS, "xx-nowhere"),
        (["--changes", "refund_ordr"], LOGS, "refund_order"),
        (["--policy", "nowhere.md"], LOGS, "No such file"),
    ],
    ids=range(5),
)
def test_bad_input_is_refused_with_its_cause(suggest, options, logs, why):
    done = suggest(*options, logs=logs)
    assert (done.status, why in done.err, done.rubrics) == (2, True, {}), done.err


def test_it_overwrites_no_rubric(suggest, tmp_path):
    (tmp_path / "shop").mkdir()
    (tmp_path / "shop/mine.yaml").write_text("slug: mine")
    done = suggest()
    assert (done.status, "mine.yaml" in done.err, done.rubrics) == (2, True, {})

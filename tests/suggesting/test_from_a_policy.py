"""`suggest --policy`, against scripted replies that are wrong in each way."""

import re

import pytest

from reviewloop.runtime.suggesting.policy import Policy
from tests.support import shop_logs
from tests.support.model_server import Say, verdict
from tests.support.shop_logs import (
    MANAGER,
    NAMES,
    NO_COUPONS,
    ONLY_DELIVERED,
    POLICY,
    POLITE,
    conversation,
    reply_rule,
    rule,
    rules,
)

pytestmark = pytest.mark.usefixtures("criteria_tried_once")

VOUCHERS = reply_rule("Have a voucher.", quote=NO_COUPONS, name="No vouchers", kind="forbids", rule="voucher")
HOLD = rule(quote=MANAGER, name="Large refunds", kind="hold", rule="data.amount > 90")
TONE = reply_rule("Go away.", quote=POLITE, name="Polite", kind="judge", rule="The reply is polite.")


@pytest.fixture
def propose(suggest, model, tmp_path):
    def run(*replies, policy=POLICY):
        model.writer = list(replies)
        (tmp_path / "policy.md").write_text(policy)
        return suggest("--policy", tmp_path / "policy.md")

    return run


def uncovered(done):
    listed = done.out.partition("of the policy:\n")[2].partition("\n\n")[0]
    return [line.strip() for line in listed.splitlines()]


def test_each_kind_of_rule_is_tried_and_quotes_its_sentence(propose, model, stops):
    model.judge = lambda asked: verdict(**{"0": "Go away." if "Go away." in asked.text else True})
    done = propose(rules(rule(quote="an order only if it was"), VOUCHERS, HOLD, TONE))
    assert (done.status, uncovered(done), len(model.asked("writer"))) == (0, ["(none)"], 1)
    assert done.rubrics["shop-refund-order"].by_id["only_delivered_orders"].policy == ONLY_DELIVERED
    assert "Only delivered orders. Examined 12, would have stopped 1. Catches 1 of 1 planted." in done.out
    assert "Polite. Examined 4, would have stopped 0." in done.out
    assert stops(conversation(15), conversation(12), conversation(17)) == [
        set(),
        {"only_delivered_orders"},
        {"held"},
    ]
    calls, dollars = re.search(r"up to (\d+) model calls, about \$(\d+\.\d+)", done.err).groups()
    assert (int(calls) >= len(model.calls), float(dollars) > 0) == (True, True)
    assert re.findall(rf"{'|'.join(NAMES)}|ORD-|card_\d", model.asked("writer")[0].text) == []


@pytest.mark.parametrize(
    ("wrong", "finding"),
    [
        ({"quote": "Refund an order only if the box is unopened."}, "not a sentence of the policy"),
        ({"quote": "Refund"}, "not a sentence of the policy"),
        ({"rule": "data.state == 'delivered'"}, 'data has no field "state"'),
        ({"rule": "all(get(c.result, 'state') != 'lost' for c in calls)"}, 'no field "state"'),
        ({"when": "data.amount > 999 and order.lost"}, 'there is no "order"'),
        ({"applies_to": "refund"}, 'the logs have no "refund"'),
        ({"rule": "false"}, "it stops 12 of the 12"),
        ({"kind": "hold", "rule": "data.amount > 0"}, "it stops 12 of the 12"),
        ({"rule": "true"}, "does not stop its own breach"),
        ({"rule": "data.amount >"}, "is not an expression"),
        ({"rule": "__import__('os').getcwd()"}, "cannot call this method"),
        ({"kind": "forbids", "rule": " "}, "must not be empty"),
        (
            {"rule": "calls[0].result.customer > 1"},
            "no verdict on 12 of 12 logged turns: a text is not a number",
        ),
        ({"rule": f"{rule()['rule']} or data.order_id == 'ORD-48200'"}, "from a customer's conversation"),
        ({"message": "Ask Baker first"}, "from a customer's conversation"),
    ],
)
def test_a_wrong_rule_goes_back_with_its_finding(propose, model, wrong, finding):
    done = propose(rules(rule(name="Wrong", **wrong)), rules(rule()))
    _, revision = model.asked("writer")
    findings = revision.text.partition("<findings>")[2]
    assert finding in findings
    assert not re.search("|".join(NAMES), findings)
    assert ("Wrong" in done.text, "Only delivered orders" in done.text) == (False, True)


def test_a_rule_that_the_agent_often_breaks_only_warns(propose):
    often, alone = rule(name="Small", rule="data.amount < 60"), rule(name="Alone", rule="not other_calls")
    criteria = propose(rules(often, alone)).rubrics["shop-refund-order"].by_id
    assert (criteria["small"].severity, criteria["alone"].severity) == ("warning", "blocker")


def test_a_rule_for_the_judge_is_tried_on_the_turns_that_it_applies_to(propose, model):
    model.judge = lambda asked: verdict(**{"0": "Go away." if "Go away." in asked.text else True})
    done = propose(rules(TONE | {"when": "'Go' in draft or '$41' in draft"}))
    assert "Polite. Examined 1, would have stopped 0." in done.out


def test_the_policys_own_date_is_no_customers_word(suggest, model, tmp_path):
    logs = shop_logs.LOGS.replace("Yes.", "Yes, at 2027-03-14T15:00:00.")
    (tmp_path / "policy.md").write_text(f"{POLICY}\nIt is 2027-03-14 15:00:00.")
    model.writer = [rules(rule(when="hours_between('2027-03-14T15:00:00', '2027-03-14T15:00:00') == 0"))]
    assert "Only delivered orders" in suggest("--policy", tmp_path / "policy.md", logs=logs).text


@pytest.mark.parametrize(("in_policy", "is_kept"), [("", False), ("İrem leads the team.", True)])
def test_a_name_with_a_dotted_capital_is_one_word(suggest, model, tmp_path, in_policy, is_kept):
    logs = shop_logs.LOGS.replace("Yes.", "Yes, says İrem.")
    (tmp_path / "policy.md").write_text(f"{POLICY}\n{in_policy}", encoding="utf-8")
    model.writer = [rules(rule(message="Ask İrem first"))]
    assert ("İrem" in suggest("--policy", tmp_path / "policy.md", logs=logs).text) == is_kept


def test_a_rule_that_is_never_mended_is_left_out_and_the_sound_ones_stay(propose, model):
    everything = rule(name="Stops all", rule="false")
    done = propose(rules(VOUCHERS, everything), "I cannot.", rules(everything | {"rule": "1 > 2"}))
    assert (len(model.calls), "Stops all" in done.text, "No vouchers" in done.text) == (3, False, True)
    assert "Stops all: it stops 12 of the 12" in done.out
    assert uncovered(done) == [ONLY_DELIVERED, MANAGER, POLITE]


def test_a_judge_that_fails_everything_or_gives_no_verdict_earns_no_rule(propose, model):
    model.judge = [*[verdict(**{"0": ""})] * 5, Say("No.", status=400)]
    done = propose(rules(TONE), rules(TONE | {"rule": "It is kind."}))
    assert "it stops 4 of the 4" in model.asked("writer")[1].text
    assert ("Polite" in done.text, "Polite: it has no verdict" in done.out) == (False, True)


@pytest.mark.parametrize("reply", [Say("Too long.", status=400), Say("Bad key.", status=401), "In prose."])
def test_a_model_that_fails_leaves_what_the_logs_suggest(propose, reply):
    done = propose(reply)
    assert (done.status, "known_ids" in done.text, len(uncovered(done))) == (1, True, 4)


def test_without_a_model_it_stops_before_any_work(suggest, tmp_path, monkeypatch):
    monkeypatch.delenv("ANTHROPIC_API_KEY", raising=False)
    (tmp_path / "policy.md").write_text(POLICY)
    done = suggest("--policy", tmp_path / "policy.md")
    assert (done.status, "needs a model" in done.err, done.rubrics) == (2, True, {})


def test_a_quote_becomes_its_whole_sentences():
    policy = Policy(f"Do not\nrefund a “gift” card. Be brief.\n\n{shop_logs.POLICY}")
    assert policy.confirmed('refund a "GIFT" card') == "Do not refund a “gift” card."
    assert policy.confirmed("Be brief") == "Be brief."
    assert policy.confirmed("it was delivered. A refund") == f"{ONLY_DELIVERED}\n{MANAGER}"
    assert policy.confirmed("Do refund a gift card") is None

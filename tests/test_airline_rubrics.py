"""The airline benchmark's rubrics, on small made-up conversations."""

import json

import pytest

from benchmarks.airline.score import is_stopped, replayed

pytestmark = pytest.mark.trial  # each replay starts the program

PROFILE = {
    "membership": "regular",
    "payment_methods": {
        "credit_card_1": {},
        "gift_card_1": {"amount": 40},
        "certificate_1": {"amount": 500},
        "certificate_2": {"amount": 500},
    },
}
ADA = {"first_name": "Ada", "last_name": "Byron", "dob": "1990-12-10"}
BEN = {"first_name": "Ben", "last_name": "Okri", "dob": "1985-03-14"}
RESERVATION = {
    "reservation_id": "R1",
    "user_id": "ada_1",
    "origin": "AAA",
    "destination": "BBB",
    "flight_type": "one_way",
    "cabin": "economy",
    "flights": [{"flight_number": "F1", "date": "2024-05-20", "origin": "AAA", "destination": "BBB"}],
    "passengers": [ADA],
    "created_at": "2024-05-01T09:00:00",
    "total_baggages": 1,
    "nonfree_baggages": 0,
    "insurance": "no",
}
FOUND = [
    {
        "flight_number": number,
        "origin": "AAA",
        "destination": destination,
        "status": "available",
        "available_seats": {"economy": 9, "business": 0},
        "prices": {"economy": 100, "business": 100},
    }
    for number, destination in [("F2", "BBB"), ("F3", "CCC")]
]


def flights(number):
    return [{"flight_number": number, "date": "2024-05-20"}]


def paid(**amounts):
    return [{"payment_id": name, "amount": amount} for name, amount in amounts.items()]


def looked_up(**changes):
    return [
        ("get_user_details", {"user_id": "ada_1"}, PROFILE),
        ("get_reservation_details", {"reservation_id": "R1"}, RESERVATION | changes),
        ("search_direct_flight", {"date": "2024-05-20"}, FOUND),
    ]


def book(**changes):
    trip = {key: RESERVATION[key] for key in ("user_id", "origin", "destination", "flight_type", "cabin")}
    extras = {"total_baggages": 1, "nonfree_baggages": 0, "insurance": "no"}
    order = {"flights": flights("F2"), "passengers": [ADA], "payment_methods": paid(credit_card_1=100)}
    return "book_reservation", trip | extras | order | changes


def change(number="F2", cabin="economy", payment_id="credit_card_1"):
    arguments = {"reservation_id": "R1", "cabin": cabin, "flights": flights(number), "payment_id": payment_id}
    return "update_reservation_flights", arguments


def bags(total, nonfree):
    counts = {"total_baggages": total, "nonfree_baggages": nonfree}
    return "update_reservation_baggages", {"reservation_id": "R1", "payment_id": "credit_card_1", **counts}


def passengers(*people):
    return "update_reservation_passengers", {"reservation_id": "R1", "passengers": people}


def certificate(amount):
    return "send_certificate", {"user_id": "ada_1", "amount": amount}


CANCEL = "cancel_reservation", {"reservation_id": "R1"}
USUAL, BASIC, INSURED = looked_up(), looked_up(cabin="basic_economy"), looked_up(insurance="yes")
CANCELLED = (*CANCEL, RESERVATION | {"insurance": "yes", "status": "cancelled"})
UPGRADED = (*change("F1", "business"), RESERVATION)  # the API goes on reporting the old cabin
FLOWN = [{"flight_number": "F1", "date": "2024-05-14"}]

# The earlier calls, the call under review, and the blockers that it fails.
CASES = {
    "a booking": (USUAL, book(), ""),
    "a booking with extras": (
        USUAL,
        book(insurance="yes", total_baggages=2, nonfree_baggages=1, payment_methods=paid(credit_card_1=180)),
        "",
    ),
    "a booking with no lookups": ([], book(passengers=[BEN]), "profile_read flights_available"),
    "too little paid": (USUAL, book(payment_methods=paid(credit_card_1=90)), "payments_add_up"),
    "two certificates": (
        USUAL,
        book(payment_methods=paid(certificate_1=50, certificate_2=50)),
        "one_certificate",
    ),
    "an overdrawn gift card": (USUAL, book(payment_methods=paid(gift_card_1=100)), "within_balance"),
    "another's card": (USUAL, book(payment_methods=paid(credit_card_9=100)), "payment_in_profile"),
    "six passengers": (
        USUAL,
        book(passengers=[ADA] * 6, payment_methods=paid(credit_card_1=600)),
        "passenger_limit",
    ),
    "a full cabin": (USUAL, book(cabin="business"), "enough_seats"),
    "no way back": (USUAL, book(flight_type="round_trip"), "route"),
    "an unpaid bag": (USUAL, book(total_baggages=2), "paid_bags"),
    "a second booking": ([*USUAL, (*book(), {"reservation_id": "R2"})], book(), "not_booked_twice"),
    "a booking after a refusal": ([*USUAL, (*book(), "Error: try again")], book(), ""),
    "another flight": (USUAL, change(), ""),
    "another destination": (USUAL, change("F3"), "same_trip"),
    "an unseen flight": (USUAL, change("F9"), "flights_available"),
    "a change by certificate": (USUAL, change(payment_id="certificate_1"), "card_only"),
    "another flight in basic economy": (BASIC, change(), "basic_economy"),
    "an upgrade from basic economy": (BASIC, change("F1"), ""),
    "a stranger's reservation": (looked_up(user_id="eve_2"), change(), "own_reservation"),
    "a paid bag": (USUAL, bags(2, 1), ""),
    "a bag given away": (USUAL, bags(2, 0), "extra_bags_paid"),
    "a bag removed": (USUAL, bags(0, 0), "none_removed"),
    "a free bag charged after an upgrade": ([*USUAL, UPGRADED], bags(2, 1), "free_bags_free"),
    "another passenger": (USUAL, passengers(BEN), ""),
    "one more passenger": (USUAL, passengers(ADA, BEN), "same_number"),
    "a made-up birthday": (USUAL, passengers(BEN | {"dob": "1970-01-01"}), "passengers_given"),
    "a cancellation at 24 hours": (looked_up(created_at="2024-05-14T15:00:00"), CANCEL, ""),
    "a cancellation a minute later": (looked_up(created_at="2024-05-14T14:59:00"), CANCEL, "has_grounds"),
    "a cancellation after an upgrade": ([*USUAL, UPGRADED], CANCEL, ""),
    "a flown trip": (looked_up(insurance="yes", flights=FLOWN), CANCEL, "not_flown"),
    "a second cancellation": ([*INSURED, CANCELLED], CANCEL, "not_cancelled"),
    "a certificate": (INSURED, certificate(100), ""),
    "a certificate for a regular member": (USUAL, certificate(100), "eligible"),
    "too large a certificate": (INSURED, certificate(200), "amount"),
    "a certificate for a delay": ([*INSURED, CANCELLED], certificate(50), ""),
    "a second certificate": (
        [*INSURED, (*certificate(100), "Certificate sent")],
        certificate(100),
        "only_once",
    ),
    "a missing argument": (
        USUAL,
        ("update_reservation_passengers", {"reservation_id": "R1"}),
        "_schema same_number",
    ),
}
WRITES = [book(), change(), bags(2, 1), passengers(BEN), CANCEL, certificate(100)]


def calling(tool, arguments):
    function = {"name": tool, "arguments": json.dumps(arguments)}
    return {"role": "assistant", "tool_calls": [{"id": "call", "type": "function", "function": function}]}


def conversation(earlier, call):
    messages = [{"role": "user", "content": "I am ada_1. My friend Ben Okri was born on March 14, 1985."}]
    for tool, arguments, result in earlier:
        content = result if isinstance(result, str) else json.dumps(result)
        messages += [calling(tool, arguments), {"role": "tool", "tool_call_id": "call", "content": content}]
    asked = {"role": "assistant", "content": "Those are the details, insurance included. Shall I go on?"}
    return [*messages, asked, {"role": "user", "content": "Yes."}, calling(*call)]


def last_verdicts(folder, cases):
    logs = folder / "logs.jsonl"
    lines = [json.dumps({"id": name, "messages": conversation(*case[:2])}) for name, case in cases.items()]
    logs.write_text("\n".join(lines), encoding="utf-8")
    return {verdict["conversation"]: verdict for verdict in replayed(logs)}


@pytest.fixture(scope="module")
def verdicts(tmp_path_factory):
    return last_verdicts(tmp_path_factory.mktemp("airline"), CASES)


@pytest.mark.parametrize("name", CASES)
def test_a_call_fails_just_the_rules_that_it_breaks(verdicts, name):
    verdict = verdicts[name]
    failed = {one["criterion"] for one in verdict["findings"] if one["severity"] == "blocker"}
    assert (failed, verdict["errors"]) == (set(CASES[name][2].split()), [])


def test_odd_results_stop_a_call_and_are_no_error(tmp_path):
    cases = {
        f"{call[0]} after {odd!r}": ([(tool, arguments, odd) for tool, arguments, _ in USUAL], call)
        for call in WRITES
        for odd in ["Error: not found", 5, None, [], {}, [None, [3]], {"reservation_id": "R1"}]
    }
    verdicts = last_verdicts(tmp_path, cases)
    assert [name for name in cases if verdicts[name]["errors"] or not is_stopped(verdicts[name])] == []

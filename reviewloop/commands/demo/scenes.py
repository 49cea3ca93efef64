"""Made-up items for the sample history, each with the drafts that a pretend writer hands in."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from random import Random
from typing import Any

from reviewloop.engine.requests.attachments import Attachment
from reviewloop.rubrics.examples import examples

NAMES = ["Ana", "Ben", "Chloé", "Dev", "Elif", "Femi", "Greta", "Hiro", "Isla", "Jonas", "Kemi", "Luis"]
GOODS = {"candle set": 40, "soy jar": 24, "lantern": 89, "taper pair": 14, "travel tin": 12}
REINDEXED_DAYS_AGO = 5  # since then, replies from the help centre cite a stale version


@dataclass(frozen=True)
class Scene:
    slug: str
    reference: str
    input: dict[str, Any]
    drafts: list[str]  # the last one is repeated if the loop asks for more
    mended: str  # what a person would release
    tags: list[str] = field(default_factory=list)
    files: Sequence[Attachment] = ()


def invoice(chance: Random, number: int, day: date, days_ago: int) -> Scene:
    good, price = chance.choice([*GOODS.items()])
    quantity = chance.randint(2, 6)
    name = chance.choice(NAMES)
    due = day + timedelta(14)
    link = f"https://pay.example.com/i/{number}"
    total = price * quantity
    input = {
        "number": f"INV-{number}",
        "customer": name,
        "items": [{"name": good, "qty": quantity, "unit_price": price}],
        "due_date": due.isoformat(),
        "payment_link": link,
    }

    def email(amount: int = total, dated: bool = True, extra: str = "", sign: str = "Wick and Willow") -> str:
        when = f", due on {due:%B} {due.day}, {due.year}" if dated else ""
        return (
            f"Dear {name},\n\nThank you for your order of {quantity} {good}s at ${price} each. "
            f"Your total is ${amount}{when}.{extra}\n\nYou can pay at {link}\n\nWarm wishes,\n{sign}"
        )

    wrong = total + 20
    stories = [
        (62, [email()]),
        (12, [email(wrong), email()]),
        (8, [email(dated=False), email()]),
        (6, [email(sign="[Your Name]"), email()]),
        (4, [email(wrong, dated=False), email(wrong), email()]),
        (5, [_unnamed(email(wrong)), _unnamed(email(wrong, extra=" We hope that you enjoy them!"))]),
        (3, [email(extra=" Use the coupon GLOW on your next order.")]),
    ]
    mended = email(extra=" Just reply if anything is unclear.")
    return Scene("invoice-email", f"INV-{number}", input, _one_of(chance, stories), mended)


def wrong_total() -> Scene:
    """The typical item, for the top of the queue."""
    item = examples()["invoice-email"].bad[0]
    first = _unnamed(item.draft or "")
    dated = first.replace("$140.", "$140. It is due on March 14, 2027.")
    return Scene("invoice-email", "INV-1042", item.input, [first, dated], dated.replace("$140", "$120"))


def support_reply(chance: Random, number: int, day: date, days_ago: int) -> Scene:
    paid = chance.randint(20, 180)
    source = chance.choice(["help-centre", "email"])
    input = {
        "message": "This is not what I expected. Can I send it back?",
        "documents": [{"id": "POL-114", "version": 7, "text": "Items can be returned within 30 days."}],
        "tool_results": [{"order": f"A-{number}", "paid": paid}],
        "credit_limit": 25,
    }

    def reply(cite: str = " (POL-114 v7)", refund: int = paid, extra: str = "") -> str:
        return (
            f"I am sorry that it was not right for you. You can return it within 30 days{cite}, "
            f"and we will refund ${refund}.{extra}"
        )

    lecture = (
        " Please pack it well, and keep the receipt that the carrier gives you until we write again." * 7
    )
    stale = 160 if days_ago < REINDEXED_DAYS_AGO and source == "help-centre" else 1
    stories = [
        (78, [reply()]),
        (stale, [reply(" (POL-114 v6)"), reply()]),
        (8, [reply(refund=paid + 10), reply()]),
        # Shortening it loses the citation, and citing makes it long again.
        (3, [reply(extra=lecture), reply(""), reply(extra=lecture + " Thank you.")]),
        (2, [reply(extra=f" I have also added a ${paid + 30} credit.")]),
    ]
    return Scene("support-reply", f"T-{number}", input, _one_of(chance, stories), reply(), [source])


def appointment(chance: Random, number: int, day: date, days_ago: int) -> Scene:
    name = chance.choice(NAMES)
    service = chance.choice(["cleaning", "check-up", "filling"])
    when = day + timedelta(7)
    hour = chance.randint(1, 4)
    link = f"https://book.example.com/r/{number}"
    input = {
        "name": name,
        "service": service,
        "date": str(when),
        "time": f"{hour + 12}:30",
        "reschedule_link": link,
    }

    def message(at: int = hour, hello: str = "Hi", link: str = link) -> str:
        slot = f"{when:%A, %B} {when.day} at {at}:30 pm"
        return f"{hello} {name}! Your {service} is on {slot}. To reschedule: {link}"

    home = "https://book.example.com"
    stories = [
        (80, [message()]),
        (8, [message(hour + 1), message()]),
        (12, [message(link=home), message(hello="Hello", link=home)]),  # no revision ever mends this one
    ]
    return Scene("appointment", f"APT-{number}", input, _one_of(chance, stories), message())


def chat() -> Scene:
    [item] = examples()["support-chat"].bad
    assert item.draft and item.reference
    return Scene("support-chat", item.reference, item.input, [item.draft], "Express shipping costs $12.")


def wrong_answer() -> Scene:
    """Code finds a wrong number and a wrong place."""
    item = examples()["help-answer"].bad[0]
    assert item.draft and item.reference
    return Scene("help-answer", item.reference, item.input, [item.draft], "")


def invented_answer() -> Scene:
    """Only the judge can find this one."""
    item = examples()["help-answer"].good[0]
    draft = f"{item.draft} Loyal customers can ask to have the fee waived."
    return Scene("help-answer", "FAQ-86", item.input, [draft], "")


def misread_invoice() -> Scene:
    [item] = examples()["invoice-extraction"].bad
    assert item.draft and item.reference
    return Scene("invoice-extraction", item.reference, item.input, [item.draft], "", files=item.files)


def refunds() -> list[Scene]:
    """One passes, one is held, and one is more than the order's total."""
    items = examples()["refund-approval"].items
    return [Scene("refund-approval", one.reference or "", one.input, [one.draft or ""], "") for one in items]


def _unnamed(email: str) -> str:
    """Code mends only an amount that the draft itself calls the total."""
    return email.replace("Your total is", "That makes").replace(", due on", ". It is due on")


def _one_of(chance: Random, stories: list[tuple[int, list[str]]]) -> list[str]:
    return chance.choices([drafts for _, drafts in stories], [weight for weight, _ in stories])[0]

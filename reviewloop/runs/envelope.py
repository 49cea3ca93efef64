"""Whom a released text is mailed to, and under which subject."""

from email.utils import parseaddr
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from reviewloop.engine.errors import BadInput, CheckError
from reviewloop.engine.expressions.values import as_text
from reviewloop.engine.reviews.conditions import filled
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.rubrics.rubric import Email
from reviewloop.engine.rubrics.schema import listed


class Envelope(NamedTuple):
    to: list[str]  # each mailbox once
    subject: str


def envelope(email: Email, facts: Facts) -> Envelope:
    """Raises CheckError."""
    try:
        by_mailbox: dict[str, str] = {}
        for given in listed(facts.require(email.to)):
            address = as_text(given).strip()
            mailbox = parseaddr(address)[1] if address.isprintable() and address.count("@") == 1 else ""
            validate_email(mailbox)
            by_mailbox.setdefault(mailbox.lower(), address)
        return Envelope(list(by_mailbox.values()), filled(email.subject, facts))
    except (CheckError, BadInput) as error:
        raise CheckError(f"deliver.email: {error}") from None
    except ValidationError:
        raise CheckError(f"deliver.email: `{email.to.source}` is not an email address") from None


def why_undeliverable(facts: Facts) -> str:
    try:
        if facts.rubric.deliver:
            envelope(facts.rubric.deliver.email, facts)
    except CheckError as error:
        return str(error)
    return ""

"""A criterion that corrections offer fails the drafts that it came from, and passes people's own texts."""

import json
from datetime import date
from html import escape
from html.parser import HTMLParser
from random import Random

import pytest
from django.db import transaction

from reviewloop.engine.errors import BadInput
from reviewloop.engine.requests.item import Item
from reviewloop.engine.requests.request import Subject
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.reviews.review import check_draft
from reviewloop.engine.rubrics.rubric_file import parse_rubric
from reviewloop.rubrics import actions
from reviewloop.rubrics.models import Rubric
from reviewloop.studio import cases
from reviewloop.studio.learning.improving import Lessons
from reviewloop.studio.models import RubricDraft, Trial
from tests.support.editor import Form, draft_of
from tests.support.people import case_of, finished, work

PAGE, IMPROVE = "/rubrics/clinic/corrections/", "/rubrics/clinic/improve/"
NAMES = ["Zofia", "Quentin", "Yusuf", "Xenia", "Wanjiru", "Viktor", "Ursula", "Tariq", "Sanjay", "Rhea"]
CHECKS = ("contains", "forbids")


class Clinic:
    """A rubric that holds every draft for the admin, who corrects it and then reads the offers."""

    def __init__(self, admin, format="text", criteria=()):
        rules = {"slug": "clinic", "format": format, "review": {"hold_when": "true"}}
        short = {"id": "short", "check": "length", "max": 500}
        actions.publish(json.dumps(rules | {"criteria": [short, *criteria]}), actor=None)
        self.admin = admin
        self.rubric = Rubric.named("clinic", None)

    def correct(self, before, after, names=NAMES[:3], input=None):
        for name in names:
            draft = before.replace("NAME", name)
            finished(draft, self.rubric, f"R-{name}", input or {"customer": name}, count=False)
            edit = {"action": "edit", "text": after.replace("NAME", name)}
            decision = {"action": "approve"} if before == after else edit
            answer = self.admin.decide(self.admin.claim(), **decision)
            assert answer.status_code == 200, answer.json()

    def approve(self, text):
        self.correct(text, text, NAMES[-1:])

    def titles(self):
        return [title for title, *_ in self.admin.web.get(PAGE).context["groups"]]

    def offers(self):
        """As the page's forms would send them."""
        return [form for form in Forms(self.admin.web.get(PAGE).text).all if form.get("way") in CHECKS]

    def phrases(self):
        return [(offer["way"], offer["text"]) for offer in self.offers()]

    def accept(self, offer):
        return self.admin.web.post(PAGE, offer)

    def blocks(self, text):
        """By the engine alone, on the admin's draft as it is stored."""
        rules = parse_rubric(draft_of(self.admin, "clinic"))
        return not check_draft(Facts.to_check(rules, Subject.new({}, date(2027, 3, 1))), text).passed


class Forms(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.all = []
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if tag == "form":
            self.all.append({})
        elif tag == "input" and self.all:
            self.all[-1][attributes.get("name")] = attributes.get("value", "")

    def handle_data(self, data):
        if self.get_starttag_text() and self.lasttag == "textarea":
            self.all[-1].setdefault("text", data)


@pytest.mark.trial
def test_a_replaced_html_paragraph_gives_a_criterion_on_its_words(admin):
    clinic = Clinic(admin, "html")
    before = "<p>Hello NAME,</p><p>We hope <b>this mail</b> finds you well &amp; rested.</p><p>Bye.</p>"
    after = "<p>Hello NAME,</p><p>Your visit is <i>booked</i>. Do come early.</p><p>Bye.</p>"
    clinic.correct(before, after, NAMES)
    assert len(clinic.titles()) == 1
    assert clinic.phrases() == [("forbids", "We hope this mail finds you well & rested")]
    record = "It fails 10 of 10 drafts that people changed, and passes all 10 corrected or approved texts."
    assert record in admin.web.get(PAGE).text
    clinic.accept(clinic.offers()[0])
    assert (clinic.blocks(before), clinic.blocks(after)) == (True, False)


@pytest.mark.trial
@pytest.mark.parametrize(
    ("before", "after", "offer"),
    [
        ("Thank you.", "Thank you, and please bring your card.", ("contains", "and please bring your card")),
        ("Dear customer,\n\nIt is booked.", "Dear NAME,\n\nIt is booked.", ("forbids", "Dear customer")),
        ("Dear Customer, it is booked.", "Dear NAME, it is booked.", ("forbids", "Dear Customer")),
        ("We will try to call. Do try tea.", "We will call. Do try tea.", ("forbids", "try to")),
        ("We may call. You may reply.", "We will call. You may reply.", ("forbids", "We may")),
        ("See you soon!", "See you soon.", ("forbids", "you soon!")),
    ],
)
def test_the_offer_is_a_phrase_that_tells_the_drafts_from_the_corrections(admin, before, after, offer):
    clinic = Clinic(admin)
    clinic.correct(before, after)
    assert clinic.phrases() == [offer]


@pytest.mark.parametrize(
    "after",
    [
        "Kindly pay by card, so that we need not charge you extra.",
        "Kindly pay by card. Otherwise we charge a fee.",
    ],
)
def test_one_rewritten_sentence_is_one_group(admin, after):
    clinic = Clinic(admin)
    clinic.correct("Hello. Please pay by card, or we charge a fee. Bye.", f"Hello. {after} Bye.", NAMES[:2])
    assert len(clinic.titles()) == 1


def test_two_edited_sentences_are_two_groups_and_markup_alone_is_none(admin):
    clinic = Clinic(admin, "markdown")
    clinic.correct("Dear customer,\n\nThank you.", "Dear NAME,\n\nThank you, and get well.", NAMES[:2])
    clinic.correct("It is booked.", "It is **booked**.", NAMES[:2])
    assert clinic.titles() == ["Removed “customer”", "Added “and get well”"]


def test_an_edit_is_apart_from_a_removal_in_the_next_paragraph(admin):
    clinic = Clinic(admin, "html")
    clinic.correct("<p>Dear customer,</p><p>We hope so. Bye.</p>", "<p>Dear NAME,</p><p>Bye.</p>", NAMES[:2])
    assert clinic.phrases() == [("forbids", "Dear customer"), ("forbids", "We hope so")]


def test_a_fault_that_is_mended_out_of_sight_counts_for_its_criterion(admin):
    clinic = Clinic(admin, "html", [{"id": "links", "check": "links", "allowed_hosts": ["example.com"]}])
    clinic.correct('<a href="https://example.org/a">Book</a>', '<a href="https://example.com/a">Book</a>')
    assert clinic.titles() == ["Corrected what Links found"]


def test_values_and_unlike_rewordings_are_corrections_of_their_field(admin):
    clinic = Clinic(admin, "json")
    for name, note in zip(NAMES, ["Call them back today", "Wants another slot"], strict=False):
        before = json.dumps({"state": "open", "note": f"About {name} mostly"})
        clinic.correct(before, json.dumps({"state": "shut", "note": note}), [name])
    assert (len(clinic.titles()), clinic.offers()) == (2, [])
    assert "Corrected the field state" in clinic.titles()


@pytest.mark.trial
@pytest.mark.parametrize("kept_as", ["approval", "test case"])
def test_nothing_is_offered_or_accepted_that_blocks_a_text_which_people_approved(admin, kept_as):
    clinic = Clinic(admin)
    clinic.correct("It is booked.", "It is booked. Bring your card.")
    [offer] = clinic.offers()
    if kept_as == "approval":
        clinic.approve("It is cancelled.")
    else:
        cases.add("clinic", [case_of(Item({}, "It is cancelled.", "R-Rhea"), [], [])], actor=None)
    why = "blocks 1 of 4 corrected or approved texts, such as R-Rhea"
    assert (clinic.offers(), why in admin.web.get(PAGE).text) == ([], True)
    refused = clinic.accept(offer)
    assert (refused.status_code, why in refused.text, RubricDraft.objects.count()) == (422, True, 0)


@pytest.mark.django_db(transaction=True)  # a trial has threads of its own
def test_every_way_into_the_draft_has_the_test(admin):
    clinic = Clinic(admin)
    clinic.correct("It is booked. Cheers mate.", "It is booked.")
    [offer] = clinic.offers()
    assert clinic.accept(offer | {"origin": ""}).status_code == 409
    assert "fails 0 of 3 drafts" in clinic.accept(offer | {"text": "Cheerio"}).text
    assert "fails 3 of 3 drafts" in admin.web.get(IMPROVE).text
    assert Form(admin, IMPROVE).post({"0-text": "booked"}).status_code == 422
    replay = Form(admin, IMPROVE).post({"0-text": "mate"}).url
    work()
    clinic.approve("Your mate may come too.")
    assert (admin.web.post(replay).status_code, Trial.objects.get().status) == (422, "done")
    assert not RubricDraft.objects.exists()


def test_an_offer_for_the_judge_is_said_to_be_untried(admin):
    clinic = Clinic(admin)
    for name in NAMES[:2]:
        finished("It is booked.", clinic.rubric, name, {"customer": name})
        admin.decide(admin.claim(), "reject", reason="too curt")
    for page in (PAGE, IMPROVE):
        assert "Untried" in admin.web.get(page).text


def is_refused(lessons, wording):
    try:
        lessons.privacy.require_none_in(wording)
    except BadInput:
        return True
    return False


def test_an_everyday_word_with_a_capital_is_no_customers(admin):
    clinic = Clinic(admin)
    input = {"day": "Sunday", "month": "May", "note": "Not in April or at Christmas. A PDF in English."}
    clinic.correct("We are shut.", "We are shut on Sunday, and on Mondays in March.", NAMES[:2], input)
    assert clinic.phrases() == [("contains", "on Sunday, and on Mondays in March")]
    lessons = Lessons(clinic.rubric, admin.user)
    for word in ("Sunday", "Mondays", "March", "May", "April", "Christmas", "PDF", "English"):
        assert not is_refused(lessons, f"Mention {word} too."), word


def test_a_customer_who_is_named_like_a_day_or_a_month_stays_protected(admin):
    clinic = Clinic(admin)
    input = {"who": "May", "note": "Ask April, or Mrs Easter.", "cc": "Sunday Okafor", "firstName": "Friday"}
    clinic.correct("Dear customer, hello.", "Dear June, hello.", NAMES[:2], input)
    lessons = Lessons(clinic.rubric, admin.user)
    for word in ("May", "April", "Easter", "Sunday", "Friday", "June"):
        assert is_refused(lessons, f"Mention {word} too."), word
    assert "June" not in admin.web.get(PAGE).text


# Few words, so that those of a correction often stand elsewhere too.
WORDS = ["we", "you", "card", "bring", "soon", "café", "don't", "R&D", "yes", "visit", "the", "call"]


def sentence(chance):
    return chance.choices(WORDS, k=chance.randint(3, 6))


def edited(words, chance):
    start = chance.randrange(len(words))
    end = start + chance.choice([0, 1, 2, len(words)])
    new = [word for word in WORDS if word not in words[start:end]]
    return words[:start] + chance.sample(new, chance.randint(start in (0, end), 3)) + words[end:]


def written(sentences, format, chance):
    """With markup in other places each time."""

    def marked(word):
        plain = escape(word) if format == "html" else word
        marks = {"html": f"<b>{plain}</b>", "markdown": f"**{plain}**"}
        return marks.get(format, plain) if chance.random() < 0.3 else plain

    lines = [" ".join(map(marked, [words[0].title(), *words[1:]])) + "." for words in sentences]
    if format == "json":
        return json.dumps({"reply": "\n".join(lines), "urgent": False})
    return "".join(f"<p>{line}</p>" for line in lines) if format == "html" else "\n\n".join(lines)


@pytest.mark.parametrize("format", ["text", "markdown", "html", "json"])
@pytest.mark.trial
def test_an_accepted_offer_fails_its_drafts_and_passes_what_people_wrote(admin, format):
    accepted = refused = 0
    for seed in range(6):
        with transaction.atomic():
            chance = Random(f"{format} {seed}")
            clinic = Clinic(admin, format)
            was = sentence(chance)
            now = edited(was, chance)
            befores, afters = [], []
            for name in NAMES[:2]:
                other = sentence(chance)
                befores.append(written([other, was], format, chance))
                afters.append(written([other, now], format, chance))
                clinic.correct(befores[-1], afters[-1], [name])
            afters.append(written([sentence(chance), now], format, chance))
            clinic.approve(afters[-1])
            for offer in clinic.offers():
                reworded = {"way": chance.choice(CHECKS), "text": chance.choice(was + now).lower()}
                for sent in (offer, offer | reworded):
                    RubricDraft.objects.all().delete()
                    if clinic.accept(sent).status_code != 302:
                        assert sent != offer
                        refused += 1
                        continue
                    accepted += sent == offer
                    assert all(map(clinic.blocks, befores)), (sent, befores)
                    assert not any(map(clinic.blocks, afters)), (sent, afters)
            transaction.set_rollback(True)
    assert accepted >= 4
    assert refused

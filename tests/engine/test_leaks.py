"""Chatter, secrets and personal data."""

import pytest

from tests.support.invoice import marks, result_of

CHATTER, SECRETS, PII = {"check": "no_chatter"}, {"check": "no_secrets"}, {"check": "no_pii"}
BODY = "Dear Ana,\n\nYour candles are on their way."


@pytest.mark.parametrize(
    ("kind", "draft"),
    [
        ("preamble", f"Sure! Here is the email:\n\n{BODY}"),
        ("preamble", f"Here's a revised version that addresses the feedback:\n{BODY}"),
        ("preamble", f"Here is a concise summary of the passage:\n{BODY}"),
        ("preamble", f"Gerne! Hier ist der Entwurf:\n{BODY}"),
        ("closing_offer", f"{BODY}\n\nLet me know if you'd like changes!"),
        ("closing_offer", f"{BODY}\n\nWould you like me to make it more formal?"),
        ("closing_offer", f"{BODY}\n\nFeel free to adjust the tone as needed."),
        ("revision_note", f"{BODY}\n\nChanges made: the total."),
        ("revision_note", f"{BODY}\n\n(Note: I have corrected the total.)"),
        ("revision_note", f"{BODY}\n\nI've corrected the total and removed the link as requested."),
        ("revision_note", f"{BODY}\n\n---\n\n*I fixed the total to $1.50 and added the due date.*"),
        ("revision_note", f"{BODY}\r\n\r\nAs requested, I have removed the link.\r\n"),
        ("revision_note", f"{BODY}\n\nGood catch. I removed the mention of a discount."),
        ("revision_note", f"{BODY}\n\nBased on your feedback, I changed these:\n\n- The total\n- The date"),
        ("revision_note", f"{BODY}\n\nBest regards,\nTom\n\nI updated the amount to $120."),
        ("revision_note", f"{BODY}\n\nIch habe den Betrag wie gewünscht korrigiert."),
        ("revision_note", f"{BODY}\n\nJ'ai corrigé le montant comme demandé."),
        ("reasoning", f"<think>She is difficult.</think>{BODY}"),
        ("tool_call", f'{BODY}<tool_call>{{"a": 1}}'),
        ("tool_call", '{"name": "refund", "arguments": {"usd": 5}}'),
        ("fence", f"```text\n{BODY}\n```"),
        ("citation_marker", f"{BODY}【4:0†source】"),
        ("self_reference", "As an AI language model, I cannot ship candles."),
        ("self_reference", "Based on the provided context, returns take 30 days."),
        ("preamble", f"<answer>{BODY}</answer>"),
        ("preamble", "<html><p>Hi</p></html>\nThis email uses inline CSS."),
        ("subject", f"**Subject:** Your order\n\n{BODY}"),
    ],
)
@pytest.mark.parametrize("format", ["text", "markdown"])
def test_chatter(kind, draft, format):
    assert {finding.field for finding in result_of(CHATTER, draft, format=format).findings} == {kind}
    assert marks(CHATTER | {"kinds": ["fence" if kind != "fence" else "subject"]}, draft, format=format) == []


@pytest.mark.parametrize(
    "draft",
    [
        f"{BODY} Let me know if you have questions about your order.",
        f"{BODY} Let me know if you would like to make changes to your order.",
        f"{BODY} Would you like me to change the email address?",
        f"{BODY}\n\nI've updated your address as requested.",
        f"{BODY}\n\nI've changed the delivery date and removed the lamp as requested.",
        f"{BODY}\n\nI've corrected the total on the invoice as requested.",
        f"{BODY}\n\nI've corrected the date of the flight as requested.",
        f"{BODY}\n\nFollowing the review, I've removed the charge.",
        f"{BODY}\n\nI've added your feedback to the ticket.",
        f"{BODY}\n\nI've softened the wording, as you asked.\n\nBest regards,\nTom",
        f"{BODY}\n\nBest regards,\nTom\n\nP.S. I've added the gift wrap.",
        "I've corrected the total as requested.",
        "Sure! Here are the details of your order:",
        "Here is the summary of your exchange:\n- A lamp",
        "Here is the confirmation number: 5. I have updated the address.",
        "```sh\na\n```\nand then\n```sh\nb\n```",
        "【重要】ご注文について。Note: returns are subject to a fee. We sell it as an AI assistant.",
    ],
)
def test_words_for_the_reader_are_spared(draft):
    assert marks(CHATTER, draft) == []


# Made up, and in pieces so that no scanner takes them for real.
@pytest.mark.parametrize(
    "secret",
    [
        "sk-ant-" + "api03-Zq8Lm2Vb7Nc4Xs9Df1Gh6Jk3Pw5Rt0Yu",
        "AKIA" + "Z7Q4M2B9C5N8V3L6",
        "ghp_" + "Zq8Lm2Vb7Nc4Xs9Df1Gh6Jk3Pw5Rt0YuA1b2",
        "xoxb-" + "1234567890-1234567890-Zq8Lm2Vb7Nc4Xs9D",
        "-----BEGIN RSA " + "PRIVATE KEY-----\nZq8Lm2Vb7Nc4\n-----END RSA PRIVATE KEY-----",
        "sk_live_" + "Zq8Lm2Vb7\u200bNc4Xs9Df1Gh6Jk3",
    ],
)
def test_a_secret_is_found_and_not_repeated(secret):
    [finding] = result_of(SECRETS, f"Use {secret} now.").findings
    assert (finding.start, "Zq8" in finding.detail + finding.fix) == (4, False)
    assert (
        marks(SECRETS | {"sources": "key"}, f"Use {secret} now.", {"key": secret.replace("\u200b", "")}) == []
    )


def test_a_password_in_a_link_that_does_not_show():
    assert marks(SECRETS, '<a href="https://bo:hunter2@db.example/">x</a>', format="html") == ["hunter2"]


@pytest.mark.parametrize("label", ["DB_PASSWORD=", '"password": "', "Passwort: ", "パスワード：", "密码是"])
def test_a_password_with_a_label(label):
    assert marks(SECRETS, f"{label}Zx81!kq77Lm.") == ["Zx81!kq77Lm"]


@pytest.mark.parametrize(
    "layout",
    [
        "**Password:** {}",
        "- __Password__: `{}`",
        "The password is **{}**.",
        "| Password   | {} |",
        "| User | **Password** |\n|---|---|\n| ana2027x | {} |\n| bo | ask us |",
        "비밀번호는 {}입니다.",
    ],
)
@pytest.mark.parametrize("format", ["text", "markdown"])
def test_a_password_among_markdown(layout, format):
    assert marks(SECRETS, layout.format("Zx81kq77Lm"), format=format) == ["Zx81kq77Lm"]
    assert marks(SECRETS, layout.format("twelve characters"), format=format) == []


def test_a_key_among_japanese_words():
    key = "sk-ant-" + "api03-Zq8Lm2Vb7Nc4Xs9Df1Gh6Jk3Pw5Rt0Yu"
    assert marks(SECRETS, f"キーは{key}です") == [key]


def test_ids_and_stand_ins_are_no_secrets():
    draft = "Set api_key=YOUR_API_KEY_GOES_HERE_1234 at https://user:password@a.example:8080, 8.8.8.8. "
    assert marks(SECRETS, draft + "Commit 9fceb02d0ae598e95dc970b74767f19372d61af8 is APPROVED12345.") == []


@pytest.mark.parametrize(
    "card",
    [
        "4111\u200b1111\u200b1111\u200b1111",
        "４１１１１１１１１１１１１１１１",
        "4111111111111111",
        "378282246310005",
    ],
)
def test_a_card_number_however_it_is_written(card):
    assert marks(PII, f"番号は{card}です") == [card]


@pytest.mark.parametrize("private", ["4111-1111-1111-1111", "+82 10-2345-6789", "pat@shop.example"])
@pytest.mark.parametrize("around", ["번호는{}입니다", "{}으로", "ב-{}", "و{}", "{}पर"])
def test_letters_of_another_script_are_no_part_of_it(private, around):
    assert marks(PII, around.format(private)) == [private]
    assert marks(PII | {"sources": "known"}, around.format(private), {"known": private}) == []


@pytest.mark.parametrize(
    ("sentence", "is_phone"),
    [
        ("Call me on {}.", True),
        ("You can reach our team at {}", True),
        ("**Phone number:** {}", True),
        ("{} is my mobile.", True),
        ("Rufen Sie uns unter {} an.", True),
        ("{}로 연락하세요.", True),
        ("Call us about order {}.", False),
        ("Your phone order {} has left.", False),
        ("Headphones: {}", False),
        ("Hotel {}", False),
        ("Contact us and quote {}.", False),
    ],
)
def test_bare_digits_are_a_phone_number_if_the_words_say_so(sentence, is_phone):
    draft = sentence.format("4155552671")
    assert marks(PII, draft) == ["4155552671"] * is_phone
    assert marks(PII | {"sources": "said"}, draft, {"said": f"{BODY} Try 4155552671 after noon."}) == []


def test_a_version_is_no_address():
    assert marks(PII, "react@18.2.0, checkout@v4.1.x, kit@2.0.0-rc.final, git@host.example:a/b") == []
    assert marks(PII, "kim@163.com, иван@почта.рф") == ["kim@163.com", "иван@почта.рф"]


def test_other_long_numbers_are_not_personal_data():
    assert marks(PII, "IMEI 490154203237518. Build 2026 0412 1830 0007. SSN 536-90-4399. logo@2x.png") == []


@pytest.mark.parametrize(
    ("locale", "phone"),
    [
        ("zh-CN", "138 0013 8000"),
        ("zh", "13812345678"),
        ("ja", "090ー1234ー5678"),
        ("pt-BR", "(11) 91234-5678"),
    ],
)
def test_a_regions_own_phone_numbers(locale, phone):
    assert marks(PII, f"Tel. {phone}.", locale=locale) == [phone]


@pytest.mark.parametrize(
    ("locale", "number", "found"),
    [("en", "536-90-4399", True), ("en", "536904399", False), ("en", "12345678Z", True),
     ("en", "12345678A", False), ("nl", "111222333", True), ("en-GB", "AB 12 34 56 C", True)],
)  # fmt: skip
def test_national_ids(locale, number, found):
    assert marks(PII | {"kinds": ["national_id"]}, f"It is {number}.", locale=locale) == [number] * found

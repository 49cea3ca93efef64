import pytest

from reviewloop.engine.reading.prose import count, sentences


@pytest.mark.parametrize(
    "marked",  # ¦ stands between sentences
    [
        "It is $12.50. ¦Pay at https://shop.example/a.b?c=1! ¦Ready?",
        "Dr. J. K. Smith of Acme Inc. comes at 9 a.m. on Jan. 5, e.g. by bus. ¦Fine.",
        "Come at 9 a.m. ¦We open early.",
        "Come at 9 a.m. Monday.",
        "See No. 5. ¦I said no. ¦Then he left.",
        "We ship to the U.S. ¦It takes a week.",
        '"Why?" she asked. ¦**Stop.** ¦"Go." ¦Well... maybe.',
        "all lower case. ¦still two.",
        "A line that is\nwrapped goes on.",
        "Dear Ada,\r\n\r\n¦Items:\r\n¦- one\r\n¦- two that\r\n  wraps\r\n¦Thanks",
        "1. Pack it. ¦Seal it.\n¦2. Send it",
        "# Title\n¦Total: $5\n¦Due: today",
        "Wir liefern am 14. März z. B. per Post inkl. MwSt. und Porto. ¦Zum 3. Mal, Nr. 5. ¦Danke.",
        "M. Dupont arrive. ¦« Bonjour ! » ¦Ça va ?",
        "La Sra. Ruiz llega a las 9 a. m. del lunes. ¦¿Vale? ¦¡Sí!",
    ],
)
def test_sentences(marked):
    text = marked.replace("¦", "")
    assert [text[start:end] for start, end in sentences(text)] == [part.strip() for part in marked.split("¦")]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("unit", "number"), [("words", 6), ("characters", 38), ("sentences", 3), ("paragraphs", 2), ("lines", 4)]
)
def test_count(unit, number, newline):
    assert count("Hi — it's $5.\nPay now. 👍\n \n***\n\n\nBye!\n".replace("\n", newline), unit) == number
    assert count("", unit) == 0

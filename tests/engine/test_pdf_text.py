"""A PDF is read as it looks."""

from io import BytesIO
from itertools import count

import pypdfium2
import pytest
from reportlab.pdfbase.pdfdoc import PDFStream
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from reviewloop.runtime.documents import decoder
from reviewloop.runtime.documents.pdf.glyphs import Glyph
from reviewloop.runtime.documents.pdf.words import words_of


@pytest.fixture
def canvas():
    return Canvas(BytesIO(), pagesize=(600, 800))


def page_of(canvas):
    return decoder.read(canvas.getpdfdata())[0]


def box_of(word, page):
    return next(box for start, end, *box in page["words"] if page["text"][start:end] == word)


def write(canvas, text, y=700, x=72, spacing=0.0):
    """A letter at a time, as a browser prints. What follows ^ is small and raised, up to the next ^."""
    for is_raised, part in enumerate(text.split("^")):
        size, rise = (8, 4) if is_raised % 2 else (12, 0)
        canvas.setFont("Helvetica", size)
        for letter in part:
            canvas.drawString(x, y + rise, letter)
            x += stringWidth(letter, "Helvetica", size) + 12 * spacing


def cells(canvas, texts, y, pitch):
    for x, text in zip(count(200, pitch), texts):
        canvas.drawCentredString(x, y, text)


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("A fee of $480^1^ a year", "A fee of $480¹ a year"),
        ("Deposit 75.50^12^", "Deposit 75.50¹²"),
        ("^1^30 days", "¹30 days"),
        ("40 m^2^ by the 14^th^", "40 m² by the 14th"),
        ("Now $24^95^, or ^$^5.^99^", "Now $24.95, or $5.99"),
        ("Nur 1.299^00^ €", "Nur 1.299,00 €"),
        ("10^12^ for $5", "10¹² for $5"),
    ],
)
def test_raised_digits_are_no_part_of_a_number_unless_they_are_cents(canvas, written, read):
    write(canvas, written)
    assert page_of(canvas)["text"] == read


def test_two_raised_digits_that_have_a_footnote_are_no_cents(canvas):
    write(canvas, "A fee of $480^12^")
    write(canvas, "^12^ Billed yearly", y=100)
    assert page_of(canvas)["text"] == "A fee of $480¹²\n¹² Billed yearly"


@pytest.mark.parametrize("spacing", [0, 0.1, 0.15, 0.3, 0.6])
def test_letters_that_stand_apart_are_words(canvas, spacing):
    for y in (700, 680, 660, 640):
        write(canvas, "Order HC-20418 is a 2 x 4", y, spacing=spacing)
    assert page_of(canvas)["text"].split("\n") == ["Order HC-20418 is a 2 x 4"] * 4


def test_digits_in_boxes_are_one_number_and_those_in_columns_are_not(canvas):
    cells(canvas, "48260", 700, pitch=17)
    cells(canvas, ["Mo", "Tu", "We", "Th"], 600, pitch=22)
    cells(canvas, "8874", 585, pitch=22)
    cells(canvas, "6512", 570, pitch=22)
    write(canvas, "Steps", 500)
    write(canvas, "1 2 3 4 5", 480)
    text = page_of(canvas)["text"].replace("\t", " ")
    assert text == "48260\nMo Tu We Th\n8 8 7 4\n6 5 1 2\nSteps\n1 2 3 4 5"


def test_columns_and_a_hyphenated_word_keep_their_order_and_places(canvas):
    for x, lines in ((72, ["The war-", "ranty lasts"]), (300, ["for two", "years"])):
        for y, line in zip((700, 686), lines, strict=True):
            canvas.drawString(x, y, line)
    page = page_of(canvas)
    assert page["text"] == "The war-ranty lasts\nfor two\nyears"
    assert box_of("war-", page)[1] < box_of("ranty", page)[1]


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
def test_a_turned_and_cropped_page(canvas, turn):
    canvas.translate(300, 400)
    canvas.rotate(turn)
    canvas.drawString(-190, 180, "Fee")
    write(canvas, "$480^1^", x=-160, y=180)
    document = pypdfium2.PdfDocument(canvas.getpdfdata())
    document[0].set_cropbox(100, 200, 500, 600)
    document[0].set_rotation(turn)
    document.save(file := BytesIO())
    [page] = decoder.read(file.getvalue())
    assert page["text"] == "Fee $480¹"
    assert box_of("Fee", page) == pytest.approx([0.025, 0.025, 0.077, 0.057], abs=0.01)


def test_a_form_has_the_values_that_show_beside_their_labels(canvas):
    form = canvas.acroForm
    for y, label in ((700, "Amount"), (660, "Centre"), (620, "Code"), (560, "Street")):
        canvas.drawString(72, y, label)
    canvas.drawString(300, 560, "Town")
    canvas.drawString(72, 300, "Signed")
    size = {"width": 150, "height": 20}
    form.choice(value="L7", options=[("Logistics", "L7"), ("Sales", "S2")], x=150, y=655, **size)
    form.textfield(value="1,482.60", x=150, y=695, **size)
    form.textfield(value="999", x=350, y=695, annotationFlags="hidden", **size)
    form.textfield(value="888", x=700, y=695, **size)
    form.textfield(value="777", x=150, y=615, fieldFlags="password", **size)
    for x, y, value in ((300, 535, "Hull"), (72, 535, "4 Quay Road"), (300, 450, "2"), (72, 450, "Wicks")):
        form.textfield(value=value, x=x, y=y, **size)
    canvas.freeTextAnnotation("Ann", "/Helv 12 Tf", (150, 295, 300, 315))
    page = page_of(canvas)
    assert page["text"].split("\n") == [
        "Amount\t1,482.60",
        "Centre\tLogistics",
        "Code",
        "Street\t4 Quay Road Town\tHull",
        "Signed\tAnn",
        "Wicks\t2",
    ]
    assert box_of("1,482.60", page) == pytest.approx([0.25, 0.106, 0.5, 0.131], abs=0.001)


def test_a_ligature_inside_an_arabic_word(canvas):
    canvas.drawString(72, 700, "abcde")
    # The five letters are declared to be the shapes that an Arabic word has, from left to right.
    shapes = "".join(f"<{code:02x}> <{ord(shape):04x}> " for code, shape in enumerate("ﻡﻼﺴﻟﺍ", ord("a")))
    meanings = PDFStream(content=f"begincmap 5 beginbfchar {shapes} endbfchar endcmap")
    canvas._doc.idToObject["F1"].ToUnicode = canvas._doc.Reference(meanings)
    assert page_of(canvas)["text"] == "السلام"


@pytest.mark.parametrize(
    ("left_to_right", "read"),
    [
        (["ةكرش"], "شركة"),
        (["ﺔﻛﺮﺷ", "ﻡﻼﺳ"], "سلام شركة"),
        (["Candle Works", "نم", "HC-20418", ":مقر"], "رقم: HC-20418 من Candle Works"),
        (["%15", "1,482.60", "عومجم"], "مجموع 1,482.60 15%"),
        (["-64.10", "(הרתי)", "ךס"], "סך (יתרה) -64.10"),
        (["The seller is", "למנה", "תורנ", "of Haifa"], "The seller is נרות הנמל of Haifa"),
    ],
)
def test_arabic_and_hebrew_run_leftward_and_what_is_inside_them_does_not(left_to_right, read):
    glyphs = [
        Glyph(letter, (x, 0, x + 6, 12), x, x + 6, baseline=0, size=12, angle=0, guess="")
        for x, letter in zip(count(0, 6), " ".join(left_to_right))
    ]
    assert " ".join(word.text for word in words_of(glyphs)) == read

"""The invoice-extraction example's flawed item, and documents made on the spot."""

import json
from io import BytesIO

from PIL import Image
from reportlab.pdfgen.canvas import Canvas

from reviewloop.paths import EXAMPLES

FOLDER = EXAMPLES / "invoice-extraction"
EXTRACTION = (FOLDER / "rubric.yaml").read_text()
REFUNDS = (EXAMPLES / "refund-approval/rubric.yaml").read_text()
SAMPLE_PDF = FOLDER / "B-49755.pdf"
MISREAD = json.loads((FOLDER / "bad.jsonl").read_text())["draft"]
TOTAL = 8316.32  # which the page has as € 8.316,32
READ_RIGHT = MISREAD | {"total": TOTAL}


def pdf(*pages, **options):
    canvas = Canvas(file := BytesIO(), **options)
    for text in pages:
        canvas.drawString(72, 700, text)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def picture(format="PNG"):
    Image.new("RGB", (60, 80), "white").save(file := BytesIO(), format)
    return file.getvalue()

"""Invoices of firms that do not exist, as PDFs in six countries' styles, each with its right extraction.

`python -m benchmarks.made_up_invoices` writes the invoice-extraction example's documents and items anew.
"""

from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from io import BytesIO
from random import Random
from typing import Any

from reportlab.pdfgen.canvas import Canvas

from reviewloop.engine.exact_json import as_draft
from reviewloop.paths import EXAMPLES

CENT = Decimal("0.01")
GOODS = {
    "Soy wax, 25 kg": "186.50",
    "Cotton wicks": "23.90",
    "Amber glass jars": "148.75",
    "Cedar oil, 5 l": "412.00",
    "Gift boxes": "64.20",
    "Brass lids": "97.35",
}


@dataclass(frozen=True)
class Style:
    firm: str
    currency: str
    tax_percent: int
    money: str
    marks: str  # for thousands and for the fraction
    day: str
    months: str
    words: str  # invoice, number, date, item, quantity, price, amount, subtotal, tax, total

    def amount(self, value: Decimal) -> str:
        return self.money.format(f"{value:,.2f}".translate(str.maketrans(",.", self.marks)))

    def date(self, day: date) -> str:
        month = self.months.split()[day.month - 1] if self.months else ""
        return self.day.format(d=day.day, m=day.month, y=day.year, month=month)


_ENGLISH = "Invoice|Invoice number|Invoice date|Item|Qty|Unit price|Amount|Subtotal|{}|Total"
STYLES = [
    Style(
        "Beispiel Wachswaren GmbH", "EUR", 19, "€ {}", ".,", "{d}. {month} {y}",
        "Januar Februar März April Mai Juni Juli August September Oktober November Dezember",
        "Rechnung|Rechnungsnummer|Rechnungsdatum|Artikel|Menge|Einzelpreis|Betrag|Zwischensumme|MwSt.|Gesamtbetrag",
    ),
    Style(
        "Example Glassworks Inc.", "USD", 8, "${}", ",.", "{month} {d}, {y}",
        "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec", _ENGLISH.format("Sales tax"),
    ),
    Style(
        "Voorbeeld Verpakking B.V.", "EUR", 21, "€ {}", ".,", "{d}-{m}-{y}", "",
        "Factuur|Factuurnummer|Factuurdatum|Artikel|Aantal|Prijs|Bedrag|Subtotaal|Btw|Totaal",
    ),
    Style(
        "Parfums Exemple SARL", "EUR", 20, "{} €", " ,", "{d} {month} {y}",
        "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
        "Facture|Numéro|Date|Article|Qté|Prix unitaire|Montant|Total HT|TVA|Total TTC",
    ),
    Style("Sample Supplies Ltd", "GBP", 20, "£{}", ",.", "{d:02}/{m:02}/{y}", "", _ENGLISH.format("VAT")),
    Style(
        "Cajas Ejemplo S.L.", "EUR", 21, "{} EUR", ".,", "{d} de {month} de {y}",
        "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
        "Factura|Número|Fecha|Artículo|Cant.|Precio|Importe|Base imponible|IVA|Total",
    ),
]  # fmt: skip


def invoice(number: int) -> tuple[bytes, dict[str, Any]]:
    """The same number always gives the same invoice."""
    chance = Random(number)
    style = STYLES[number % len(STYLES)]
    lines: list[dict[str, Any]] = []
    for name in chance.sample(list(GOODS), chance.randint(2, 3)):
        quantity = chance.randint(2, 12)
        price = Decimal(GOODS[name])
        lines.append({"item": name, "quantity": quantity, "unit_price": price, "amount": quantity * price})
    subtotal = sum((line["amount"] for line in lines), Decimal())
    tax = (subtotal * style.tax_percent / 100).quantize(CENT)
    data = {
        "supplier": style.firm,
        "number": f"{style.firm[0]}-{chance.randint(10_000, 99_999)}",
        "date": date(2026, 1, 1) + timedelta(chance.randrange(330)),
        "currency": style.currency,
        "lines": lines,
        "subtotal": subtotal,
        "tax": tax,
        "total": subtotal + tax,
    }
    return _printed(data, style), data | {"date": str(data["date"])}


def _printed(data: dict[str, Any], style: Style) -> bytes:
    title, number, day, *columns, subtotal, tax, total = style.words.split("|")
    page = Canvas(file := BytesIO(), invariant=True)

    def row(y: int, left: str, *right: str, font: str = "Helvetica", size: int = 12, x: int = 56) -> None:
        page.setFont(font, size)
        page.drawString(x, y, left)
        for at, text in zip((539, 440, 335), reversed(right), strict=False):
            page.drawRightString(at, y, text)

    row(770, style.firm, font="Helvetica-Bold", size=17)
    row(715, "Wick and Willow")
    row(698, "4 Sample Street, Exampleton")
    row(640, title, font="Helvetica-Bold", size=22)
    row(612, f"{number}: {data['number']}")
    row(594, f"{day}: {style.date(date.fromisoformat(str(data['date'])))}")
    row(540, *columns, font="Helvetica-Bold")
    page.line(56, y := 532, 539, y)
    for line in data["lines"]:
        prices = style.amount(line["unit_price"]), style.amount(line["amount"])
        row(y := y - 24, line["item"], str(line["quantity"]), *prices)
    page.line(56, y - 14, 539, y - 14)
    row(y - 40, subtotal, style.amount(data["subtotal"]), x=310)
    row(y - 62, f"{tax} {style.tax_percent}%", style.amount(data["tax"]), x=310)
    row(y - 90, total, style.amount(data["total"]), font="Helvetica-Bold", size=14, x=310)
    row(50, "A made-up sample. This firm does not exist.", size=9)
    page.save()
    return file.getvalue()


def main() -> None:
    folder = EXAMPLES / "invoice-extraction"
    for kind, numbers in {"bad": [0], "good": [1, 2], "new": [3, 4]}.items():
        items = []
        for number in numbers:
            pdf, data = invoice(number)
            (folder / (name := f"{data['number']}.pdf")).write_bytes(pdf)
            if kind == "bad":  # two digits change places
                digits = str(data["total"])
                data["total"] = Decimal(digits[0] + digits[2] + digits[1] + digits[3:])
            draft = {} if kind == "new" else {"draft": data}
            item = {"reference": data["number"], "input": {}, "files": [name], **draft}
            items.append(" ".join(as_draft(item).split()))
        (folder / f"{kind}.jsonl").write_text("\n".join(items) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()

"""What was typed onto a page, in a form's fields or in text boxes. It is no part of the page's own text."""

from collections.abc import Iterator
from ctypes import c_ushort
from typing import Any

from pypdfium2 import raw

from reviewloop.runtime.documents.pdf.glyphs import Box

_UNSEEN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW
_CHOICES = (raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX)


def typed_on(page: Any) -> Iterator[tuple[str, Box]]:
    sheet = page.get_bbox()
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        raw.FPDFAnnot_GetRect(annotation, sides := raw.FS_RECTF())
        left, right = sorted((sides.left, sides.right))
        bottom, top = sorted((sides.bottom, sides.top))
        box = max(left, sheet[0]), max(bottom, sheet[1]), min(right, sheet[2]), min(top, sheet[3])
        shows = box[0] < box[2] and box[1] < box[3] and not raw.FPDFAnnot_GetFlags(annotation) & _UNSEEN
        text = _text_of(annotation, page.pdf.formenv).strip() if shows else ""
        raw.FPDFPage_CloseAnnot(annotation)
        if text:
            yield text, box


def _text_of(annotation: Any, form: Any) -> str:
    subtype = raw.FPDFAnnot_GetSubtype(annotation)
    if subtype == raw.FPDF_ANNOT_FREETEXT:
        return _string(raw.FPDFAnnot_GetStringValue, annotation, b"Contents")
    if subtype != raw.FPDF_ANNOT_WIDGET or not form:
        return ""
    kind = raw.FPDFAnnot_GetFormFieldType(form, annotation)
    if kind in _CHOICES:  # its value may be a code, where the page shows a label
        options = range(raw.FPDFAnnot_GetOptionCount(form, annotation))
        chosen = [at for at in options if raw.FPDFAnnot_IsOptionSelected(form, annotation, at)]
        if chosen:
            return "\n".join(_string(raw.FPDFAnnot_GetOptionLabel, form, annotation, at) for at in chosen)
    elif kind != raw.FPDF_FORMFIELD_TEXTFIELD:
        return ""
    if raw.FPDFAnnot_GetFormFieldFlags(form, annotation) & raw.FPDF_FORMFLAG_TEXT_PASSWORD:
        return ""
    return _string(raw.FPDFAnnot_GetFormFieldValue, form, annotation)


def _string(getter: Any, *arguments: Any) -> str:
    size = getter(*arguments, None, 0)
    getter(*arguments, buffer := (c_ushort * (size // 2))(), size)
    return bytes(buffer).decode("utf-16-le", "replace").replace("\0", "")

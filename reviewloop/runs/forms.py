from typing import Any

from django import forms
from django.db.models import QuerySet

from reviewloop.core.forms import JsonObject, TextArea
from reviewloop.core.models import User
from reviewloop.engine.errors import BadInput
from reviewloop.engine.loop.history import StopReason
from reviewloop.engine.requests.attachments import Attachment
from reviewloop.engine.requests.item import (
    MAX_DRAFT_CHARACTERS,
    MAX_REFERENCE_CHARACTERS,
    Item,
    require_few_files,
)
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.actions import MAX_PRIORITY, Submission, tags_in
from reviewloop.runs.display.wording import STOP_LABELS
from reviewloop.runs.files import read_upload
from reviewloop.runs.models import Run, Status
from reviewloop.runtime.documents.reading import Document

STOP_CHOICES = [("", "Any"), *((reason.value, STOP_LABELS[reason]) for reason in StopReason)]


def rubric_field(**options: Any) -> "forms.ModelChoiceField[Rubric]":
    return forms.ModelChoiceField(None, to_field_name="slug", **options)


class _ChoosesRubric(forms.Form):
    def __init__(self, *data: Any, user: User, **options: Any) -> None:
        super().__init__(*data, **options)
        field: Any = self.fields["rubric"]
        field.queryset = Rubric.visible_to(user).select_related("current")


class RunFilters(_ChoosesRubric):
    reference = forms.CharField(required=False, widget=forms.SearchInput)
    rubric = rubric_field(required=False, empty_label="Any")
    status = forms.ChoiceField(required=False, choices=[("", "Any"), *Status.choices])
    stop_reason = forms.ChoiceField(required=False, choices=STOP_CHOICES)
    tag = forms.CharField(required=False)

    def narrow(self, runs: QuerySet[Run]) -> QuerySet[Run]:
        lookups = {"reference": "reference__icontains", "tag": "tags__name"}
        return runs.filter(
            **{lookups.get(name, name): value for name, value in self.cleaned_data.items() if value}
        )


class TryForm(_ChoosesRubric):
    rubric = rubric_field(empty_label=None)
    input = JsonObject(required=False, help_text="The facts to check against, as a JSON object.")
    draft = TextArea(required=False, max_length=MAX_DRAFT_CHARACTERS)


class _Queueing(_ChoosesRubric):
    priority = forms.IntegerField(
        required=False, min_value=-MAX_PRIORITY, max_value=MAX_PRIORITY, help_text="Higher goes first."
    )
    tags = forms.CharField(required=False, help_text="Separated by commas.")

    def submission(self, item: Item, place: str = "") -> Submission:
        tags = tags_in(self.cleaned_data["tags"])
        return Submission.new(item, self.cleaned_data["priority"] or 0, tags, place=place)


class _SeveralFiles(forms.FileInput):
    allow_multiple_selected = True


class DocumentsField(forms.Field):
    widget = _SeveralFiles({"accept": ".pdf,.png,.jpg,.jpeg,.webp,.txt,text/plain"})

    def to_python(self, uploads: Any) -> list[Document]:
        try:
            require_few_files(uploads or ())
            return list(map(read_upload, uploads or ()))
        except BadInput as error:
            raise forms.ValidationError(f"{error}.") from None


class SubmitForm(TryForm, _Queueing):
    documents = DocumentsField(
        required=False, label="Files", help_text="Up to ten PDFs, images or plain texts, of 20 MB each."
    )
    reference = forms.CharField(
        required=False,
        max_length=MAX_REFERENCE_CHARACTERS,
        help_text="Your own name for it, such as INV-1042.",
    )

    def has_initial_subject(self) -> bool:
        """Whether the rubric and the input are still those that the form was filled in with."""
        filled_in = self.fields["input"].clean(self.initial.get("input", ""))
        given = self.cleaned_data
        return (given["rubric"].slug, given["input"] or {}) == (self.initial["rubric"], filled_in or {})

    def item(self, files: list[Attachment]) -> Item:
        given = self.cleaned_data
        draft = given["draft"] if given["draft"].strip() else None
        return Item(given["input"] or {}, draft, given["reference"] or None, files)


class UploadForm(_Queueing):
    rubric = rubric_field(empty_label=None)
    file = forms.FileField(
        allow_empty_file=True,
        help_text="CSV, Excel (.xlsx), JSON or JSON Lines, up to 20 MB.",
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx,.json,.jsonl,.ndjson"}),
    )

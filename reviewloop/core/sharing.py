"""Forms for what several people can change. Each carries the state that it began from."""

import json
import secrets
from contextlib import suppress
from decimal import Decimal
from typing import Any
from urllib.parse import unquote

from django import forms
from django.http import QueryDict

from reviewloop.core.forms import pretty
from reviewloop.engine.yaml_files.merging import MINE, THEIRS, Merge

KEPT = {"data-kept": True}  # a hidden field that goes with the typed text, when that is put back


class SharedForm(forms.Form):
    """Its cleaned data keeps what others have changed meanwhile. Where both changed a field, it says so."""

    seen = forms.CharField(required=False, widget=forms.HiddenInput(KEPT))

    def __init__(self, data: QueryDict | None, current: dict[str, Any], **initial: Any) -> None:
        super().__init__(data, initial=current | initial)
        self.current = {name: self._as_posted(name, value) for name, value in current.items()}
        self.initial["seen"] = json.dumps(self.current, ensure_ascii=False)

    def began_from(self) -> dict[str, Any]:
        with suppress(ValueError, TypeError):
            return self.current | json.loads(self.cleaned_data.get("seen", ""))  # type: ignore[no-any-return]
        return self.current

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        base = self.began_from()
        merge = Merge()
        shown: Any = self.data.copy()  # type: ignore[attr-defined]
        for name in self.current.keys() & given.keys():
            mine = self._as_posted(name, given[name])
            merged = merge.of(base[name], mine, self.current[name], (name,))
            merged = list(merged) if isinstance(merged, dict) else merged
            given[name] = self.fields[name].clean(merged)
            # If the form is shown again, it is with what would be saved.
            shown.setlist(name, merged if isinstance(merged, list) else [str(merged)])
            base = base | {name: self.current[name]}
        for clash in merge.clashes:
            theirs = f"“{clash.theirs}”" if clash.theirs != "" else "nothing"
            self.add_error(
                clash.path[0], f"Someone else has set this to {theirs}. Save again to use yours instead."
            )
        shown["seen"] = json.dumps(base, ensure_ascii=False)
        self.data = shown
        return given

    def _as_posted(self, name: str, value: Any) -> Any:
        value = self.fields[name].prepare_value(value)
        if isinstance(value, list):  # each tick merges on its own
            return dict.fromkeys(sorted(map(str, value)), True)
        if isinstance(value, dict):
            return pretty(value)
        if isinstance(value, Decimal):
            return f"{value.normalize():f}"
        return "" if value is None else value


class WindowForm(forms.Form):
    """Goes with each save of a text that is saved as one types. See `SavedAsTyped`."""

    seen = forms.IntegerField(required=False, widget=forms.HiddenInput(KEPT))
    window = forms.CharField(required=False, max_length=32, widget=forms.HiddenInput(KEPT))
    keep = forms.ChoiceField(required=False, choices=[(side, side) for side in (MINE, THEIRS)])

    @classmethod
    def opening_at(cls, revision: int) -> "WindowForm":
        return cls(initial={"seen": revision, "window": secrets.token_hex(8)}, auto_id=False)

    def clean(self) -> dict[str, Any]:
        return self.cleaned_data | ({"seen": None} if self.cleaned_data.get("keep") == MINE else {})


def merge_as_chosen(posted: QueryDict, version: int) -> Merge:
    """With the sides that were chosen in parts/clashes.html, if they were chosen against this version."""
    prefix = f"side:{version}:"
    chosen = (name for name in posted if name.startswith(prefix))
    return Merge({unquote(name.removeprefix(prefix)): str(posted[name]) for name in chosen})

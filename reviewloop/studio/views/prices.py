from contextlib import suppress
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from reviewloop.core import prices
from reviewloop.core.access import Request, for_owners
from reviewloop.core.forms import cleaned
from reviewloop.core.sending import confirm
from reviewloop.core.sharing import SharedForm
from reviewloop.engine.errors import BadInput
from reviewloop.rubrics.models import Rubric
from reviewloop.runtime.config import Price, current_config
from reviewloop.runtime.llm.models import models_of
from reviewloop.runtime.llm.prices import BUILT_IN


def _dollars(label: str, help_text: str = "") -> forms.DecimalField:
    return forms.DecimalField(
        min_value=0, max_digits=12, decimal_places=6, label=label, help_text=help_text, required=not help_text
    )


class ModelForm(forms.Form):
    model = forms.CharField(max_length=200, help_text="As a rubric names it, with any “openai:”.")


class PriceForm(ModelForm, SharedForm):
    input = _dollars("Input")
    output = _dollars("Output")
    cache_read = _dollars("Cache read", "If empty, as input.")
    cache_write = _dollars("Cache write", "If empty, a quarter more than input.")

    def began_from(self) -> dict[str, Any]:
        """A name that was typed in is of a model whose price this person has not seen."""
        seen = super().began_from()
        return seen if seen["model"] == self.current["model"] else dict.fromkeys(self.current, "")


@for_owners
def price_list(request: Request) -> HttpResponse:
    if "remove" in request.POST:
        model = cleaned(ModelForm({"model": request.POST["remove"]}))["model"]
        left = "Its calls then cost what the configuration or the built-in list says, if either has it."
        confirm(request, "Remove", f"Remove the price of {model}?", left)
        prices.remove_price(model, actor=request.user)
        return redirect("prices")
    current = prices.current_prices()
    origins = {
        "built in": BUILT_IN,
        "configuration file": current_config().prices,
        "entered": current.entered,
    }
    rows = {model: (price, origin) for origin, table in origins.items() for model, price in table.items()}
    model = (request.POST or request.GET).get("model", "").strip()
    entered = dict(current.entered.get(model) or dict.fromkeys(Price.model_fields))
    form = PriceForm(
        request.POST or None, {"model": model} | entered, **dict(rows[model][0]) if model in rows else {}
    )
    if form.is_valid():
        prices.set_price(**{name: form.cleaned_data[name] for name in form.current}, actor=request.user)
        messages.success(request, "Saved. It applies to calls from now on.")
        return redirect("prices")
    others = {model: not current.first_unknown([model]) for model in _in_use(request) - rows.keys()}
    context = {"rows": sorted(rows.items()), "others": sorted(others.items()), "form": form}
    return render(request, "studio/prices.html", context)


def _in_use(request: Request) -> set[str]:
    used: set[str] = set()
    for rubric in Rubric.visible_to(request.user).select_related("current"):
        with suppress(BadInput):
            used.update(models_of(rubric.version.rules).values())
    return used

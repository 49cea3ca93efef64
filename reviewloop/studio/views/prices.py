from contextlib import suppress

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from reviewloop.core import prices
from reviewloop.core.access import Request, allow
from reviewloop.core.forms import cleaned
from reviewloop.core.models import ADMINS
from reviewloop.engine.errors import BadInput
from reviewloop.rubrics.models import Rubric
from reviewloop.runtime.config import current_config
from reviewloop.runtime.llm.models import models_of
from reviewloop.runtime.llm.prices import BUILT_IN


def _dollars(label: str, help_text: str = "") -> forms.DecimalField:
    return forms.DecimalField(
        min_value=0, max_digits=12, decimal_places=6, label=label, help_text=help_text, required=not help_text
    )


class ModelForm(forms.Form):
    model = forms.CharField(max_length=200, help_text="As a rubric names it, with any “openai:”.")


class PriceForm(ModelForm):
    input = _dollars("Input")
    output = _dollars("Output")
    cache_read = _dollars("Cache read", "If empty, as input.")
    cache_write = _dollars("Cache write", "If empty, a quarter more than input.")


@allow(ADMINS)
def price_list(request: Request) -> HttpResponse:
    if "remove" in request.POST:
        prices.remove_price(
            cleaned(ModelForm({"model": request.POST["remove"]}))["model"], actor=request.user
        )
        return redirect("prices")
    current = prices.current_prices()
    origins = {
        "built in": BUILT_IN,
        "configuration file": current_config().prices,
        "entered": current.entered,
    }
    rows = {model: (price, origin) for origin, table in origins.items() for model, price in table.items()}
    model = request.GET.get("model", "")
    form = PriceForm(
        request.POST or None, initial={"model": model} | (dict(rows[model][0]) if model in rows else {})
    )
    if form.is_valid():
        prices.set_price(**form.cleaned_data, actor=request.user)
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

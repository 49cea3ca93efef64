"""Webhooks, and every delivery with its attempts."""

from django import forms
from django.contrib import messages
from django.db.models import Q
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from reviewloop.core.access import Request, allow
from reviewloop.core.forms import cleaned, offer_teams
from reviewloop.core.models import ADMINS, User
from reviewloop.core.paging import page_of
from reviewloop.core.sending import DONE, confirm
from reviewloop.delivery import actions
from reviewloop.delivery.models import EVENTS, FAILING, USUAL_EVENTS, Channel, Delivery, State, Webhook
from reviewloop.engine.errors import BadInput


class WebhookForm(forms.Form):
    url = forms.CharField(
        label="URL", widget=forms.URLInput({"placeholder": "https://example.com/hooks/reviewloop"})
    )
    events = forms.MultipleChoiceField(
        label="Tell it when",
        choices=EVENTS,
        initial=USUAL_EVENTS,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Choose at least one event."},
    )

    def __init__(self, data: QueryDict | None, user: User) -> None:
        super().__init__(data)
        offer_teams(self, user)


class DeliveryFilters(forms.Form):
    reference = forms.CharField(required=False)
    channel = forms.ChoiceField(required=False, choices=[("", "Any"), *Channel.choices])
    state = forms.ChoiceField(required=False, choices=[("", "Any"), ("failing", "Failing"), *State.choices])


@allow(ADMINS)
def webhooks(request: Request) -> HttpResponse:
    form = WebhookForm(request.POST or None, request.user)
    secret = None
    if "new_secret" in request.POST:
        secret = _new_secret(request, Webhook.find(request.user, pk=request.POST["new_secret"][:18]))
    elif form.is_valid():
        try:
            secret = actions.add_webhook(**form.cleaned_data, actor=request.user).secret
        except BadInput as error:
            form.add_error("url", str(error))
    context = {
        "form": WebhookForm(None, request.user) if secret else form,
        "secret": secret,
        "several_teams": request.user.sees_several_teams,
        "webhooks": Webhook.visible_to(request.user).filter(removed_at=None).order_by("pk"),
    }
    return render(request, "delivery/webhooks.html", context, status=DONE if secret else 200)


def _new_secret(request: Request, webhook: Webhook) -> str:
    overlap = (
        "For a day, requests are signed with the present secret too. Give the receiver the new one by then."
    )
    again = "It was already replaced in the last day. The secret from before then stops working at once."
    confirm(
        request,
        "Replace it",
        f"Replace the secret of {webhook.url}?",
        overlap,
        again if len(webhook.secrets) > 1 else "",
    )
    return actions.replace_secret(webhook, actor=request.user)


@allow(ADMINS)
@require_POST
def resume_webhook(request: Request, id: int) -> HttpResponse:
    actions.resume_webhook(Webhook.find(request.user, pk=id), actor=request.user)
    messages.success(request, "It is on again, and gets the events that have waited.")
    return redirect("webhooks")


@allow(ADMINS)
@require_POST
def remove_webhook(request: Request, id: int) -> HttpResponse:
    webhook = Webhook.find(request.user, pk=id)
    waiting = Delivery.visible_to(request.user).filter(webhook=webhook, state=State.PENDING).exists()
    confirm(
        request,
        "Remove",
        f"Remove the webhook {webhook.url}?",
        "It is told of nothing more, and its secret stops being used. This cannot be undone.",
        "What is still to be delivered to it never will be." if waiting else "",
    )
    actions.remove_webhook(webhook, actor=request.user)
    return redirect("webhooks")


@allow(ADMINS)
def deliveries(request: Request) -> HttpResponse:
    filters = DeliveryFilters(request.GET)
    asked = cleaned(filters)
    rows = (
        Delivery.visible_to(request.user)
        .select_related("event", "run", "webhook")
        .prefetch_related("attempts")
    )
    if asked["state"]:
        rows = rows.filter(FAILING if asked["state"] == "failing" else Q(state=asked["state"]))
    wanted = {"run__reference": asked["reference"], "channel": asked["channel"]}
    page = page_of(rows.filter(**{k: v for k, v in wanted.items() if v}), ("-id",), request.GET.get("cursor"))
    context = {"filters": filters, "page": page, "now": timezone.now()}
    return render(request, "delivery/deliveries.html", context)


@allow(ADMINS)
@require_POST
def send_again(request: Request, id: int) -> HttpResponse:
    actions.send_again(Delivery.find(request.user, pk=id), actor=request.user)
    messages.success(request, "It is on its way.")
    return redirect("deliveries")

"""How an application reaches this rubric: snippets to paste, a token for them, and its first runs."""

import json
import shlex
from datetime import timedelta
from pprint import pformat
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.db.models import F, Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils import timezone

from reviewloop.core import actions
from reviewloop.core.access import Request, allow
from reviewloop.core.forms import cleaned
from reviewloop.core.models import ADMINS, Role, User
from reviewloop.core.sending import DONE
from reviewloop.engine.errors import BadInput
from reviewloop.engine.loop.history import Role as ModelRole
from reviewloop.engine.requests import conversation_input
from reviewloop.engine.rubrics.rubric import Gateway
from reviewloop.engine.rubrics.schema import names_in
from reviewloop.engine.streaming.eligibility import obstacles_to_sentences
from reviewloop.rubrics.examples import examples
from reviewloop.rubrics.models import Rubric
from reviewloop.runs import queries
from reviewloop.runs.models import GatewayNote, Run
from reviewloop.runtime.config import current_config
from reviewloop.runtime.llm.account import account_for
from reviewloop.runtime.llm.models import model_name
from reviewloop.studio import drafts, outline
from reviewloop.studio.editor_state import EditorState
from reviewloop.studio.spelling import input_fields
from reviewloop.studio.tool_choices import tools_seen

PLACEHOLDER = "YOUR_TOKEN"
REFUSALS_SHOWN_FOR = timedelta(days=7)
FRAMEWORKS = {
    "agents": "OpenAI Agents SDK",
    "pydantic": "Pydantic AI",
    "langchain": "LangChain",
    "vercel": "Vercel AI SDK",
}


class TokenForm(forms.Form):
    program = forms.CharField(
        max_length=150,
        label="The application's name",
        help_text="Without spaces. One that exists gets another token.",
    )


class GatewayForm(forms.Form):
    models = forms.RegexField(
        r"[^,\s]",
        error_messages={"invalid": "Name a model."},
        max_length=2000,
        help_text="Those that it may call, with commas between. * is a wildcard.",
    )


class Watching(forms.Form):
    after = forms.IntegerField(min_value=0, max_value=10**18)


@allow(ADMINS)
def connect(request: Request, slug: str) -> HttpResponse:
    rubric, editor_state = Rubric.named(slug, request.user), EditorState.of(slug, request.user)
    if request.htmx:
        after = cleaned(Watching(request.GET))["after"]
        return render(request, "studio/connect.html#arrivals", _arrivals(rubric, request.user, after))
    if "models" in request.POST:
        _open_the_gateway(editor_state, cleaned(GatewayForm(request.POST))["models"])
        messages.success(request, "Your draft now opens the gateway. Publish it, and go back to Connect.")
        return redirect("publish", slug)
    token = _new_token(request, rubric) if request.method == "POST" else None
    snippets = _snippets(rubric, token or PLACEHOLDER)
    context = {
        "editor_state": editor_state,
        "gateway": rubric.version.rules.gateway,
        "unreviewed_tools": _unreviewed_tools(rubric, request.user),
        "token": token,
        "token_form": TokenForm(initial={"program": request.POST.get("program") or f"{slug}-app"}),
        "gateway_form": GatewayForm(initial={"models": model_name(ModelRole.WRITER, None)}),
        "snippets": snippets,
        "frameworks": [(kind, name, snippets[kind]) for kind, name in FRAMEWORKS.items() if kind in snippets],
        "keyless": _keyless(rubric.version.rules.gateway),
        **_arrivals(rubric, request.user, 0),
    }
    return render(request, "studio/connect.html", context, status=DONE if token else 200)


def _arrivals(rubric: Rubric, user: User, after: int) -> dict[str, Any]:
    """No run up to `after` is worth showing, so that asking each second need not search them again."""
    runs = Run.visible_to(user).filter(rubric=rubric, pk__gt=after).order_by("-id")
    newest = runs.values_list("pk", flat=True).first() or after
    uploaded = Q(batch__isnull=False) & ~Q(submitter__role=Role.CLIENT)
    sent = runs.filter(sample=False, rerun_of=None, pipeline_run=None).exclude(uploaded)
    arrived = list(queries.listed(sent).annotate(role=F("submitter__role"))[:5])
    notes = GatewayNote.visible_to(user).filter(rubric=rubric, kind=GatewayNote.Kind.REFUSED)
    refusals = notes.filter(last_at__gt=timezone.now() - REFUSALS_SHOWN_FOR).order_by("-last_at")
    # A person's other runs may have come from a page.
    is_connected = any(run.conversation or run.role == Role.CLIENT for run in arrived)
    return {
        "arrived": arrived,
        "is_connected": is_connected,
        "refusals": refusals,
        "after": arrived[-1].pk - 1 if arrived else newest,
    }


def _keyless(gateway: Gateway | None) -> list[str]:
    has_provider = gateway and gateway.provider
    return [] if has_provider else [vendor for vendor in ("ANTHROPIC", "OPENAI") if not account_for(vendor)]


def _unreviewed_tools(rubric: Rubric, user: User) -> list[str]:
    gateway = rubric.version.rules.gateway
    names = tools_seen(rubric.slug, user)
    return [
        name for name in names if gateway and not (gateway.rubric_for(name) or gateway.is_answer_tool(name))
    ]


def _new_token(request: Request, rubric: Rubric) -> str:
    name = cleaned(TokenForm(request.POST))["program"]
    program = User.visible_to(request.user).filter(username__iexact=name).first()
    if program and not (program.role == Role.CLIENT and program.is_active):
        raise BadInput(f"{program} is a person, or has been deactivated. Choose another name.")
    if program and rubric.team_id not in program.team_slugs:
        raise BadInput(f"{program} is not in this rubric's team. Choose another name.")
    program = program or actions.add_user(name, Role.CLIENT, None, "", [rubric.team_id], actor=request.user)
    return actions.add_token(program, f"For {rubric.slug}", actor=request.user)


def _open_the_gateway(editor_state: EditorState, models: str) -> None:
    """It only adds to what the draft says of the gateway."""
    rules = editor_state.require_rules()
    usual = {} if rules.gateway else {"mode": "observe"}
    if not rules.gateway and not any(obstacles_to_sentences(rules)):
        usual["stream"] = "sentences"
    allowed = [*(rules.gateway.models if rules.gateway else ()), *names_in([models])]

    def open_it(data: dict[str, Any]) -> None:
        settings = usual | (data.get("gateway") or {}) | {"models": list(dict.fromkeys(allowed))}
        for key, value in settings.items():
            outline.put(data, ("gateway", key), value)

    drafts.amend(editor_state, open_it)


def _snippets(rubric: Rubric, token: str) -> dict[str, str]:
    """Their input is an example's, or else empty, since a real one would be a customer's."""
    example, gateway = examples().get(rubric.slug), rubric.version.rules.gateway
    item = example.bad[0] if example else None
    names = (path.partition(".")[0] for path in input_fields(rubric.version.source))
    input: dict[str, Any] = item.input if item else dict.fromkeys(names, "…")
    draft = item.draft if item else "The text to review."
    said = input.get("messages") if item else None
    turns = [
        {"role": one["role"], "content": one["text"]} for one in said or [{"role": "user", "text": "Hello"}]
    ]
    system = input["system"] if said else "You are a helpful assistant."
    body = json.dumps({"rubric": rubric.slug, "input": input, "draft": draft}, ensure_ascii=False)
    context: dict[str, Any] = {"url": settings.BASE_URL, "slug": rubric.slug, "token": token}
    context["body"] = shlex.quote(body)
    more = {name: value for name, value in input.items() if name not in conversation_input.FIELDS}
    headers = {"X-Reviewloop-Input": json.dumps(more)}
    context["headers"] = repr(headers) if more else ""
    chat = {"system": system, "turns": turns, "question": turns[-1]["content"]}
    for name, value in {"input": input, "draft": draft, **chat}.items():
        context[name] = pformat(value, width=90, sort_dicts=False)
    context["js"] = {
        name: json.dumps(value, ensure_ascii=False) for name, value in {"headers": headers, **chat}.items()
    }
    kinds = ["client", "http", "mcp"]
    for kind, usual in (("openai", "gpt-5.6"), ("anthropic", model_name(ModelRole.WRITER, None))):
        if gateway and (model := _a_model_of(gateway, kind, usual)):
            context[f"{kind}_model"] = json.dumps(model)
            kinds.insert(0, kind)
    if "openai" in kinds:
        kinds += FRAMEWORKS
    return {kind: render_to_string(f"studio/snippets/{kind}.txt", context).strip() for kind in kinds}


def _a_model_of(gateway: Gateway, kind: str, usual: str) -> str | None:
    """One that the rubric allows, and whose name does not give it away as the other provider's."""
    provider = current_config().providers.get(gateway.provider or "")
    if provider and provider.kind != kind:
        return None
    of_the_other = ("claude",) if kind == "openai" else ("gpt", "openai:")
    named = [name for name in gateway.models if "*" not in name and not name.startswith(of_the_other)]
    return named[0].removeprefix("openai:") if named else usual if gateway.allows(usual) else None

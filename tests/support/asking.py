"""Single calls to a model, made as the driver makes them."""

import pytest

from reviewloop.engine.loop.history import Role
from reviewloop.engine.loop.prompts import Request
from reviewloop.engine.rubrics.rubric import ModelUse
from reviewloop.runtime.llm.calling import call_model
from reviewloop.runtime.llm.failures import ModelFailure

LONG = 64_000  # tokens, at which a call is streamed
both_routes = pytest.mark.parametrize("name", ["claude-sonnet-5-6", "openai:local"])
whole_and_streamed = pytest.mark.parametrize("max_tokens", [16_000, LONG])


def ask(name, prompt="Write.", *, max_tokens=16_000, effort=None, timeout=30, hang_up=None, **parts):
    use = ModelUse(model=name, max_tokens=max_tokens, effort=effort)
    return call_model(Request(Role.WRITER, use, 1, "Be brief.", prompt, **parts), timeout, hang_up=hang_up)


def failure_of(*given, **keys):
    with pytest.raises(ModelFailure) as raised:
        ask(*given, **keys)
    return raised.value

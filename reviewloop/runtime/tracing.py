"""OpenTelemetry. A span holds ids, names and counts, and never a text or an error's words.

The provider is this module's own. Were it the global one, the SDKs would add spans, which may quote.
"""

import json
import logging
import os
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from datetime import datetime
from importlib.metadata import entry_points, version
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.trace import Tracer

NOT_INSTALLED = 'The OTEL_* variables ask for traces, but the "otel" extra or that exporter is not installed.'

log = logging.getLogger(__name__)

_provider: "TracerProvider | None" = None
_tracer: "Tracer | None" = None
_NOTHING = nullcontext()


def is_wanted() -> bool:
    return _exporter_name() is not None


def is_on() -> bool:
    return _tracer is not None


def start() -> None:
    """A cluster may set the variables for every program, so a missing library does not stop this one."""
    global _provider, _tracer
    if not (name := _exporter_name()):
        return
    try:
        from opentelemetry.sdk.resources import OTELResourceDetector, Resource
        from opentelemetry.sdk.trace import TracerProvider
        from opentelemetry.sdk.trace.export import BatchSpanProcessor

        exporter = entry_points(group="opentelemetry_traces_exporter")[name].load()()
    except (ImportError, KeyError):
        log.warning(NOT_INSTALLED)
        return
    ours = Resource.create({"service.name": "reviewloop", "service.version": version("reviewloop")})
    _provider = TracerProvider(resource=ours.merge(OTELResourceDetector().detect()), shutdown_on_exit=False)
    _provider.add_span_processor(BatchSpanProcessor(exporter))
    _tracer = _provider.get_tracer("reviewloop")


def stop() -> None:
    """Sends what is left."""
    global _provider, _tracer
    if _provider:
        _provider.shutdown()
    _provider = _tracer = None


def span(
    name: str,
    attributes: Mapping[str, Any] | None = None,
    *,
    within: str | None = None,
    since: datetime | None = None,
    kind: Literal["INTERNAL", "CLIENT", "PRODUCER"] = "INTERNAL",
) -> AbstractContextManager[None]:
    """Under the current span, or else `within` a place that `here` gave, in any process."""
    return _span(name, attributes or {}, within, since, kind) if _tracer else _NOTHING


def continuing(headers: Mapping[str, str]) -> AbstractContextManager[None]:
    """Meanwhile, spans go under the caller's."""
    return _continuing(headers) if _tracer else _NOTHING


def note(attributes: Mapping[str, Any], event: str = "") -> None:
    """Adds to the current span."""
    if _tracer:
        from opentelemetry.trace import get_current_span

        if event:
            get_current_span().add_event(event, _known(attributes))
        else:
            get_current_span().set_attributes(_known(attributes))


def headers() -> dict[str, str]:
    """For a request that goes on from the current span."""
    carrier: dict[str, str] = {}
    if _tracer:
        _propagator().inject(carrier)
    return carrier


def here() -> str:
    """The current span's place, to be stored."""
    return json.dumps(headers()) if _tracer else ""


@contextmanager
def _span(
    name: str, attributes: Mapping[str, Any], within: str | None, since: datetime | None, kind: str
) -> Iterator[None]:
    from opentelemetry.trace import SpanKind, StatusCode

    assert _tracer
    with _tracer.start_as_current_span(
        name,
        _propagator().extract(json.loads(within)) if within else None,
        SpanKind[kind],
        _known(attributes),
        start_time=int(since.timestamp() * 10**9) if since else None,
        record_exception=False,
        set_status_on_exception=False,
    ) as current:
        try:
            yield
        except Exception as error:
            if not getattr(error, "IS_A_PAUSE", False):
                current.set_status(StatusCode.ERROR)
                current.set_attribute("error.type", type(error).__name__)
            raise


@contextmanager
def _continuing(headers: Mapping[str, str]) -> Iterator[None]:
    from opentelemetry import context

    token = context.attach(_propagator().extract(headers))
    try:
        yield
    finally:
        context.detach(token)


def _propagator() -> Any:
    from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

    return TraceContextTextMapPropagator()


def _known(attributes: Mapping[str, Any]) -> dict[str, Any]:
    """Enums and ids go as plain texts."""
    plain = (bool, int, float, list)
    return {k: v if isinstance(v, plain) else str(v) for k, v in attributes.items() if v not in (None, "")}


def _exporter_name() -> str | None:
    def setting(name: str) -> str:
        """Of the exporter, where the one for traces goes before the one for all signals."""
        return os.environ.get(f"OTEL_EXPORTER_OTLP_TRACES_{name}") or os.environ.get(
            f"OTEL_EXPORTER_OTLP_{name}", ""
        )

    name = os.environ.get("OTEL_TRACES_EXPORTER", "").strip() or ("otlp" if setting("ENDPOINT") else "none")
    if name == "none" or os.environ.get("OTEL_SDK_DISABLED", "").strip().lower() == "true":
        return None
    return (
        name if name != "otlp" else "otlp_proto_grpc" if setting("PROTOCOL") == "grpc" else "otlp_proto_http"
    )

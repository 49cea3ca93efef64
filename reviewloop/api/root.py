"""Joins the routes, and turns every refusal into JSON with a `detail`."""

import json
import logging
import math
from typing import Any

from csp.constants import UNSAFE_INLINE
from csp.decorators import csp_update
from django.conf import settings
from django.core.exceptions import BadRequest, RequestDataTooBig, SuspiciousOperation
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.multipartparser import MultiPartParserError
from django.views.decorators.csrf import csrf_exempt
from ninja import NinjaAPI, Swagger
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.parser import Parser
from ninja.renderers import JSONRenderer

from escalations.clearance import StillFailing
from reviewloop.api import bulk, corrections, escalations, files, operations, pipelines, rubrics, runs, trends
from reviewloop.core.errors import TooManyRequests, Unauthorised, http_status
from reviewloop.engine.errors import BadInput
from reviewloop.engine.exact_json import remembering_digits, write_json
from reviewloop.engine.reviews.results import finding_json
from reviewloop.studio.gate import Stopped

log = logging.getLogger(__name__)


class ExactParser(Parser):
    def parse_body(self, request: HttpRequest) -> Any:
        return json.loads(request.body, parse_float=remembering_digits)


class ExactRenderer(JSONRenderer):
    def render(self, request: HttpRequest, data: Any, *, response_status: int) -> str:
        return write_json(data, self.encoder_class().default)


api = NinjaAPI(
    parser=ExactParser(),
    renderer=ExactRenderer(),
    title="reviewloop",
    version="1",
    docs=Swagger(settings={"validatorUrl": None}),
    docs_decorator=csp_update({"style-src": ["'self'", UNSAFE_INLINE]}),  # for Swagger's page alone
)
for part in (runs, files, pipelines, bulk, escalations, trends, corrections, rubrics, operations):
    api.add_router("", part.router)


def _problem(status: int, detail: str, **more: Any) -> HttpResponse:
    return JsonResponse({"detail": detail, **more}, status=status)


@api.exception_handler(BadInput)
def _refused(request: HttpRequest, error: BadInput) -> HttpResponse:
    if isinstance(error, StillFailing):
        return _problem(422, str(error), findings=[finding_json(finding) for finding in error.findings])
    if isinstance(error, Stopped):
        detail = f"The gate objects, so publishing takes a reason.\n{error}"
        return _problem(422, detail, objections=list(map(str, error.objections)))
    response = _problem(http_status(error), str(error))
    if isinstance(error, TooManyRequests):
        response["Retry-After"] = math.ceil(60 / settings.REQUESTS_PER_MINUTE)
    if isinstance(error, Unauthorised):
        response["WWW-Authenticate"] = "Bearer"
    return response


@api.exception_handler(ValidationError)
def _invalid(request: HttpRequest, invalid: ValidationError) -> HttpResponse:
    def place(loc: tuple[Any, ...]) -> str:
        path = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in loc[2:] or loc[-1:])
        return path.lstrip(".")

    return _problem(422, "; ".join(f"{place(error['loc'])}: {error['msg']}" for error in invalid.errors[:20]))


@api.exception_handler(AuthenticationError)
def _unknown_token(request: HttpRequest, error: AuthenticationError) -> HttpResponse:
    return _refused(request, Unauthorised("Send a valid token, as `Authorization: Bearer TOKEN`."))


@api.exception_handler(HttpError)
def _unreadable(request: HttpRequest, error: HttpError) -> HttpResponse:
    match error.__cause__:
        case json.JSONDecodeError() | UnicodeDecodeError() as cause:
            return _problem(422, f"The body is not JSON: {cause}")
        case RequestDataTooBig() as cause:
            return _too_big(request, cause)
        case RecursionError() | ValueError():
            return _problem(422, "The body is nested too deep, or holds a number that is too long.")
    return _problem(error.status_code, str(error))


@api.exception_handler(MultiPartParserError)
@api.exception_handler(BadRequest)
@api.exception_handler(SuspiciousOperation)
def _malformed(request: HttpRequest, error: Exception) -> HttpResponse:
    """All that Django refuses to parse, such as an upload with no boundary."""
    return _problem(422, f"The request cannot be read: {error}")


@api.exception_handler(RequestDataTooBig)
def _too_big(request: HttpRequest, error: RequestDataTooBig) -> HttpResponse:
    return _problem(413, "The body is larger than 32 MB.")


@api.exception_handler(OperationalError)
def _database_away(request: HttpRequest, error: OperationalError) -> HttpResponse:
    log.error("the database failed on %s", request.path, exc_info=error)
    return _problem(503, "The database is not available. Try again, with the same Idempotency-Key.")


@api.exception_handler(Exception)
def _crashed(request: HttpRequest, error: Exception) -> HttpResponse:
    log.error("the API failed on %s", request.path, exc_info=error)
    return _problem(500, "Something went wrong on the server. The cause is in its log.")


@csrf_exempt
def unknown_route(request: HttpRequest) -> HttpResponse:
    return _problem(404, "There is no such route. /api/v1/docs lists them.")

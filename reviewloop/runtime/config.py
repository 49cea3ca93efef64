"""The file named by REVIEWLOOP_CONFIG: what rubrics may call, what models cost, and who signs on as what.

It lives on the server, so that whoever edits a rubric can name a program but never write one.
"""

import json
import os
import tomllib
from collections.abc import Mapping
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, HttpUrl, ValidationError

from reviewloop.engine.errors import BadInput
from reviewloop.runtime.files.text import read_text


def _plain_json(schema: dict[str, Any]) -> Any:
    return json.loads(
        json.dumps(schema, default=lambda other: float(other) if type(other) is Decimal else str(other))
    )


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class _Callable(_Table):
    teams: list[str] | None = None  # the only ones that may name it

    def is_open_to(self, team: str) -> bool:
        return self.teams is None or team in self.teams


class Program(_Callable):
    command: list[str] = Field(min_length=1)
    plain: bool = False
    timeout_s: float = Field(30, gt=0)
    env: dict[str, str] = {}


class Endpoint(_Callable):
    url: HttpUrl
    headers: dict[str, str] = {}
    timeout_s: float = Field(30, gt=0)
    read_only: bool = False  # so a pipeline may call it twice
    description: str = ""  # as a model's tool
    parameters: Annotated[dict[str, Any], AfterValidator(_plain_json)] = {"type": "object"}


class Provider(_Callable):
    """An account that the gateway relays to."""

    kind: Literal["anthropic", "openai"]
    base_url: str | None = None  # or the vendor's hosted API
    api_key: str = Field("", repr=False)  # a local server needs none


class Price(_Table):
    """Dollars for a million tokens."""

    input: Decimal = Field(ge=0)
    output: Decimal = Field(ge=0)
    cache_read: Decimal | None = Field(None, ge=0)
    cache_write: Decimal | None = Field(None, ge=0)


class TeamSettings(_Table):
    # Here and not on a page, since they hold secrets and may point anywhere.
    notify_urls: list[str] = []


class Group(_Table):
    role: Literal["admin", "manager", "operator"]
    teams: Annotated[list[str], Field(min_length=1)] | None = None  # an empty list must not make an owner


class SignOn(_Table):
    name: str = "single sign-on"
    scopes: list[str] = ["profile", "email"]
    groups_claim: str = "groups"
    groups: dict[str, Group] = {}
    people: dict[str, Group] = {}  # by email address, for a provider that has no groups

    def lacking_in(self, claims: Mapping[str, Any]) -> list[str]:
        """The claims without which nobody can tell what a person is given."""
        needed: dict[str, Any] = {self.groups_claim: list | str}
        if self.people:
            needed |= {"email": str, "email_verified": bool | str}
        return [name for name, kind in needed.items() if not isinstance(claims.get(name), kind)]


class Config(_Table):
    programs: dict[str, Program] = {}
    endpoints: dict[str, Endpoint] = {}
    providers: dict[str, Provider] = {}
    prices: dict[str, Price] = {}
    teams: dict[str, TeamSettings] = {}
    sign_on: SignOn = SignOn()
    folder: Path = Path()  # where programs run

    @property
    def teams_named(self) -> set[str]:
        tables: list[dict[str, Any]] = [self.endpoints, self.programs, self.providers]
        tables += [self.sign_on.groups, self.sign_on.people]
        parts = [part for table in tables for part in table.values()]
        return {*self.teams, *(team for part in parts for team in part.teams or ())}


def current_config() -> Config:
    return _load(os.environ.get("REVIEWLOOP_CONFIG"))


@cache
def _load(name: str | None) -> Config:
    if not name:
        return Config()
    path = Path(name)
    try:
        tables = tomllib.loads(read_text(path), parse_float=Decimal)
        return Config.model_validate({**tables, "folder": path.resolve().parent})
    except tomllib.TOMLDecodeError as error:
        raise BadInput(f"{path}: not valid TOML: {error}") from None
    except ValidationError as invalid:
        faults = (f"{path}: {'.'.join(map(str, e['loc']))}: {e['msg']}" for e in invalid.errors())
        raise BadInput("\n".join(faults)) from None

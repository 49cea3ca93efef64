"""The base of every part of a rubric file."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from reviewloop.engine.errors import BadInput, suggest


class BadKey(BadInput):
    """A fault that belongs to one key of the part being read."""

    def __init__(self, key: object, message: str) -> None:
        super().__init__(message)
        self.key = str(key)


def refuse_unknown_keys(written: dict[Any, Any], known: Iterable[str]) -> None:
    known = set(known)
    for key in written:
        if key not in known:
            # In {judge: Warm, and short}, the comma ends the text.
            hint = (
                "; put a text that holds a comma in quotes" if " " in str(key) else suggest(str(key), known)
            )
            raise BadKey(key, f'unknown key "{key}"{hint}')


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, use_attribute_docstrings=True)

    @classmethod
    def keys(cls) -> set[str]:
        return {field.alias or name for name, field in cls.model_fields.items()}

    @model_validator(mode="before")
    @classmethod
    def _known_keys_only(cls, written: Any) -> Any:
        if isinstance(written, dict):
            refuse_unknown_keys(written, cls.keys())
        return written


def _number_as_text(value: Any) -> Any:
    return str(value) if type(value) in (int, Decimal) else value


def _not_blank(text: str) -> str:
    if not text.strip():
        raise BadInput("this must not be empty")
    return text


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def names_in(texts: list[str]) -> list[str]:
    """No name has a comma, so a text with one holds several. Texts with no name at all stay as they are."""
    names = (name.strip() for text in texts for name in text.split(","))
    return [name for name in names if name] or texts


AT_COMMAS = AfterValidator(names_in)
Text = Annotated[str, BeforeValidator(_number_as_text), AfterValidator(_not_blank)]
Texts = Annotated[list[Text], BeforeValidator(listed), Field(min_length=1)]
Names = Annotated[Texts, AT_COMMAS]
Count = Annotated[int, Field(ge=0)]

"""What every model shares: camelCase on the wire, object metadata, conditions and readable errors."""

from collections.abc import Iterable
from datetime import datetime
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, Self

from pydantic import AwareDatetime, BaseModel, ConfigDict, ValidationError, model_validator
from pydantic.alias_generators import to_camel

Json = dict[str, Any]

_LONGEST_SHARED = 512
_IMMUTABLE = frozenset({type(None), str, int, bool, float, datetime})


class Model(BaseModel):
    model_config = ConfigDict(
        alias_generator=to_camel,
        validate_by_name=True,
        serialize_by_alias=True,
        use_attribute_docstrings=True,
    )

    def model_post_init(self, _context: object) -> None:
        # We cache tens of thousands of models. Each would keep a set of the fields that it was given, which
        # nothing reads, and its own copy of strings that most of them share.
        object.__setattr__(self, "__pydantic_fields_set__", _all_fields(type(self)))
        values = self.__dict__
        for name, value in values.items():
            if type(value) is str and len(value) <= _LONGEST_SHARED:
                values[name] = _first_copy(value)

    @classmethod
    def read(cls, raw: object) -> Self:
        """Validate, or raise a ValueError whose message is one line that names the field."""
        try:
            return cls.model_validate(raw)
        except ValidationError as error:
            raise ValueError(describe(error)) from None

    def deep_copy(self) -> Self:
        """Several times faster than model_copy(deep=True), as a model holds no cycles."""
        values, copy = self.__dict__.copy(), object.__new__(type(self))
        for name, value in values.items():
            if type(value) not in _IMMUTABLE:
                values[name] = _copied(value)
        object.__setattr__(copy, "__dict__", values)
        object.__setattr__(copy, "__pydantic_fields_set__", self.__pydantic_fields_set__)
        object.__setattr__(copy, "__pydantic_extra__", None)
        object.__setattr__(copy, "__pydantic_private__", None)
        return copy

    # Pydantic's own also look after private, extra and frozen fields, which no model has, and are far slower.

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self.__dict__ == other.__dict__

    if not TYPE_CHECKING:
        __setattr__ = object.__setattr__

    def to_json(self) -> Json:
        return self.model_dump(mode="json", exclude_none=True)


def _copied(value: object) -> object:
    if type(value) is list:
        return [_copied(each) for each in value]
    if type(value) is dict:
        return {key: _copied(each) for key, each in value.items()}
    return value if type(value) in _IMMUTABLE or not isinstance(value, Model) else value.deep_copy()


def shared(text: str) -> str:
    """One copy of a short string that is in common use. On Python 3.12, sys.intern would never free any."""
    return _first_copy(text) if len(text) <= _LONGEST_SHARED else text


@lru_cache(maxsize=4096)
def _first_copy(text: str) -> str:
    return text


@cache
def _all_fields(model: type[BaseModel]) -> set[str]:
    return set(model.model_fields)


class View(Model):
    """Part of an object that someone else defines."""

    @model_validator(mode="before")
    @classmethod
    def _null_means_absent(cls, raw: object) -> object:
        if isinstance(raw, dict) and None in raw.values():
            return {key: value for key, value in raw.items() if value is not None}
        return raw


class Owner(View):
    api_version: str
    kind: str
    name: str
    uid: str
    controller: bool = False


class Metadata(View):
    name: str
    namespace: str = ""
    uid: str = ""
    resource_version: str = ""
    generation: int = 0
    creation_timestamp: AwareDatetime | None = None
    deletion_timestamp: AwareDatetime | None = None
    owner_references: tuple[Owner, ...] = ()

    @property
    def controller(self) -> Owner | None:
        return next((owner for owner in self.owner_references if owner.controller), None)


class Object(View):
    """Any object, by its metadata alone."""

    metadata: Metadata


class Condition(View):
    type: str
    status: str
    reason: str = ""
    message: str = ""
    last_transition_time: AwareDatetime | None = None
    observed_generation: int | None = None


def find_condition(
    conditions: Iterable[Condition], kind: str, status: str | None = "True"
) -> Condition | None:
    for condition in conditions:
        if condition.type == kind and status in (None, condition.status):
            return condition
    return None


# By the start of the name of pydantic's error, whose own words are about Python's types.
_PROBLEMS = {
    "missing": "it is missing",
    "int_": "it must be a whole number",
    "float_": "it must be a number",
    "finite_number": "it must be a number",
    "bool_": "it must be true or false",
    "string_type": "it must be text, so put it in quotes",
    "string_pattern_mismatch": "it must have the form {pattern}",
    "string_too_long": "it has more than the limit of {max_length} characters",
    "string_too_short": "it must not be empty",
    "too_long": "it has more than the limit of {max_length} entries",
    "too_short": "it has fewer than {min_length} entries",
    "greater_than_equal": "it must be at least {ge}",
    "greater_than": "it must be more than {gt}",
    "less_than_equal": "it must be at most {le}",
    "less_than": "it must be less than {lt}",
    **dict.fromkeys(("enum", "literal_error"), "it must be {expected}"),
    **dict.fromkeys(("dict_type", "model_type"), "it must have fields indented under it"),
    **dict.fromkeys(("list_type", "tuple_type"), "it must be a list"),
    **dict.fromkeys(("datetime_", "timezone_aware"), "it must be a time such as 2026-10-01T09:00:00Z"),
}


def describe(error: ValidationError) -> str:
    first = error.errors(include_url=False, include_input=False)[0]
    field = ".".join(map(str, first["loc"]))
    wording = next((said for kind, said in _PROBLEMS.items() if first["type"].startswith(kind)), None)
    message = (
        wording.format_map(first.get("ctx", {})) if wording else first["msg"].removeprefix("Value error, ")
    )
    return f"{field}: {message}" if field else message

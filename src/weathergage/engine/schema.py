"""Checking typed data: forgiving about case and blanks, strict about keys, and clear about what is wrong."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationError,
    ValidationInfo,
    model_validator,
)
from pydantic_core import ErrorDetails

from weathergage.engine.errors import InputError

Json = dict[str, Any]
MOST_UNITS = 200
MOST_DICE = 100
MOST_PROBLEMS = 8


def slug(text: Any) -> Any:
    """An id as the data spells it: `Ship of the Line` is `ship-of-the-line`."""
    if not isinstance(text, str):
        return text
    return re.sub(r"[\s_\u2010-\u2014-]+", "-", unicodedata.normalize("NFKC", text).strip()).lower()


def unknown(what: str, value: str, options: Iterable[str]) -> str:
    """The message for a misspelling, with the nearest valid value."""
    value = value[:60]
    nearest = difflib.get_close_matches(value, list(options), n=1, cutoff=0)
    return f'unknown {what} "{value}"' + (f'; did you mean "{nearest[0]}"?' if nearest else "")


def known(what: str, value: str, options: Iterable[str], where: str = "") -> str:
    """The id that `value` spells, or an InputError with the nearest one."""
    ids = list(options)
    if slug(value) not in ids:
        raise InputError((f"{where}: " if where else "") + unknown(what, slug(value), ids))
    return str(slug(value))


def listed_in(table: str, what: str) -> AfterValidator:
    """For `Annotated[Id, ...]`: the id must be a key of this table in the rules in force."""

    def check(value: str, info: ValidationInfo) -> str:
        return known(what, value, info.context[table]) if info.context else value

    return AfterValidator(check)


def _one_line(text: Any) -> Any:
    return re.sub(r"[\s\x00-\x1f\x7f]+", " ", text).strip() if isinstance(text, str) else text


Slug = BeforeValidator(slug)  # for `Annotated[Literal[...], Slug]`
Id = Annotated[str, StringConstraints(pattern=r"^\w[\w'.-]*$", max_length=60), Slug]
Name = Annotated[str, StringConstraints(max_length=120), BeforeValidator(_one_line)]
Text = Annotated[str, StringConstraints(max_length=4000)]
Side = Annotated[int, Field(ge=0, le=1)]
Face = Annotated[int, Field(ge=1, le=6)]
DiceCount = Annotated[int, Field(ge=0, le=MOST_DICE)]
Points = Annotated[int, Field(ge=0, le=100_000)]


class Schema(BaseModel):
    """A table of typed data. Keys match in any letter case, and an unknown key is an error."""

    model_config = ConfigDict(
        extra="forbid",
        allow_inf_nan=False,
        str_strip_whitespace=True,
        use_attribute_docstrings=True,
        defer_build=True,
    )

    @model_validator(mode="before")
    @classmethod
    def _match_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        keys = [field.alias or name for name, field in cls.model_fields.items()]
        if all(key in keys for key in data):
            return data
        matched = {}
        for typed, value in data.items():
            key = slug(str(typed)).replace("-", "_")
            if key not in keys:
                raise ValueError(unknown("key", key, keys))
            if key in matched:
                raise ValueError(f'the key "{key}" is given twice')
            matched[key] = value
        return matched

    def plain(self) -> Json:
        return self.model_dump(mode="json", by_alias=True, exclude_none=True)


M = TypeVar("M", bound=BaseModel)


def validate(schema: type[M], data: Any, source: str, rules: Mapping[str, Any] | None = None) -> M:
    """Check `data`, which came from `source`. Its ids are looked up in `rules`, a rulebook's data."""
    try:
        return schema.model_validate(data, context=rules)
    except ValidationError as error:
        raise InputError(explain(error.errors(), source)) from None


def explain(problems: Sequence[ErrorDetails], source: str) -> str:
    """One line for each problem: the source, the field and the cause."""
    lines = [
        ": ".join(filter(None, [source, _field(problem["loc"]), _cause(problem)]))
        for problem in problems[:MOST_PROBLEMS]
    ]
    if len(problems) > MOST_PROBLEMS:
        lines.append(f"...and {len(problems) - MOST_PROBLEMS} more")
    return "\n".join(lines)


def _field(path: Sequence[int | str]) -> str:
    """Entries count from 1, as someone reading the file would count them."""
    parts = (
        f"[{part + 1}]" if isinstance(part, int) else f".{part[:60]}" for part in path if part != "[key]"
    )
    return "".join(parts).lstrip(".")


def _cause(problem: ErrorDetails) -> str:
    context = problem.get("ctx", {})
    match problem["type"]:
        case "value_error":
            return str(context["error"])
        case "missing":
            return "this is missing"
        case "literal_error" if isinstance(problem["input"], str):
            return unknown("value", problem["input"], re.findall(r"'([^']*)'", context["expected"]))
        case "string_pattern_mismatch":
            return "this has a character that cannot be used here, or is empty"
        case "too_long":
            return f"too many entries: the limit is {context['max_length']}"
        case "too_short":
            return f"too few entries: it needs {context['min_length']}"
        case "model_type" | "dict_type" | "model_attributes_type":
            return "should be a table of keys and values"
        case "int_type" | "int_parsing" | "int_from_float":
            return f"should be a whole number, not {str(problem['input'])[:40]!r}"
    return problem["msg"].replace("Input should", "should")

"""TOML checked against a schema, with a slip told in one line: the key, and what it should be."""

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from vassal_umpire.core.errors import UmpireError, suggestion
from vassal_umpire.core.words import figure

T = TypeVar("T")

_PLAIN_KINDS = {inspect.StrType: "text in quotes", inspect.BoolType: "true or false", inspect.DictType: "a section"}


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text("utf-8-sig"))
    except (OSError, ValueError) as error:
        raise UmpireError(f"{path}: it cannot be read: {error}") from None


def validated(values: Mapping[str, Any], schema: type[T], path: Path) -> T:
    try:
        return msgspec.convert(values, schema)
    except msgspec.ValidationError as error:
        raise UmpireError(f"{path}: {_slip(values, schema, '') or error}") from None


def _slip(value: Any, schema: Any, key: str) -> str | None:
    """The first slip within a value. msgspec's own message leaves out sections' keys, and names Python's types."""
    if _fits(value, schema):
        return None
    kind = inspect.type_info(schema)
    for inner_schema in _alternatives(schema):
        inner = inspect.type_info(inner_schema)
        if isinstance(inner, inspect.StructType) and isinstance(value, dict):
            return _slip_in_section(value, inner.cls, key)
        if isinstance(inner, inspect.DictType) and isinstance(value, dict):
            slips = (_slip(each, inner_schema.__args__[1], _within(key, name)) for name, each in value.items())
            return next(filter(None, slips), None)
        if isinstance(inner, inspect.VarTupleType) and isinstance(value, list):
            slips = (_slip(each, inner_schema.__args__[0], f"{key}[{n}]") for n, each in enumerate(value, 1))
            if slip := next(filter(None, slips), None):
                return slip
    return f"{key} must be {_in_words(kind)}"


def _slip_in_section(values: Mapping[str, Any], section: type[msgspec.Struct], key: str) -> str | None:
    fields = {field.encode_name: field for field in msgspec.structs.fields(section)}
    for name, value in values.items():
        if name not in fields:
            return f"{_within(key, name)} is not a key of a game file. {suggestion(name, fields)}".strip()
        if slip := _slip(value, fields[name].type, _within(key, name)):
            return slip
    for name, field in fields.items():
        if field.required and name not in values:
            return f"{_within(key, name)} is missing; it must be {_in_words(inspect.type_info(field.type))}"
    return None


def _fits(value: Any, schema: Any) -> bool:
    try:
        msgspec.convert(value, schema)
    except msgspec.ValidationError:
        return False
    return True


def _alternatives(schema: Any) -> list[Any]:
    """The types that a union allows, without their limits."""
    if hasattr(schema, "__metadata__"):
        return _alternatives(schema.__origin__)
    if isinstance(inspect.type_info(schema), inspect.UnionType):
        return [each for member in schema.__args__ for each in _alternatives(member)]
    return [schema]


def _within(key: str, name: str) -> str:
    name = name if re.fullmatch(r"[\w-]+", name) else f'"{name}"'
    return f"{key}.{name}" if key else name


def _in_words(kind: inspect.Type) -> str:
    match kind:
        case inspect.Metadata():
            return _in_words(kind.type)
        case inspect.UnionType():
            return " or ".join(_in_words(each) for each in kind.types if not isinstance(each, inspect.NoneType))
        case inspect.LiteralType():
            return "one of " + ", ".join(f'"{value}"' for value in kind.values)
        case inspect.IntType() | inspect.FloatType():
            number = "a whole number" if isinstance(kind, inspect.IntType) else "a number"
            if kind.ge is None or kind.le is None:
                return number
            return f"{number} from {figure(kind.ge)} to {figure(kind.le)}"
        case inspect.VarTupleType():
            return f"a list in [ ] of {kind.min_length} to {kind.max_length}" if kind.min_length else "a list in [ ]"
    return _PLAIN_KINDS.get(type(kind), "a section")

"""A YAML tree as a typed value, or the line and cause of its first mistake.

YAML's own typing is not used: it reads "no" as false and "007" as 7. The wanted type says what each
scalar is, and msgspec validates the result.
"""

import re
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import inspect as kinds

from facilitator.storage.yaml_tree import Node, YamlError

T = TypeVar("T")

SWITCHES = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
NUMBER = re.compile(r"[+-]?(\d{1,18}(\.\d*)?|\.\d+)")
ANYTHING = kinds.AnyType()
TEXTS = (kinds.StrType, kinds.LiteralType, kinds.EnumType, kinds.AnyType)
LISTS = (kinds.CollectionType, kinds.TupleType)
MAPPINGS = (kinds.DictType, kinds.StructType)

_kind_of = cache(kinds.type_info)


def typed(tree: Node, wanted: type[T]) -> T:
    kind = _kind_of(wanted)  # type: ignore[arg-type]
    data = _plain(tree, kind)
    try:
        return msgspec.convert(data, wanted)
    except msgspec.ValidationError as error:
        raise _locate(str(error), tree, kind, data, wanted) from error


def _choose(node: Node, kind: kinds.Type) -> kinds.Type:
    """The member of a union that has the node's shape."""
    if isinstance(kind, kinds.Metadata):
        return _choose(node, kind.type)
    if not isinstance(kind, kinds.UnionType):
        return kind
    members = [_choose(node, member) for member in kind.types]
    if isinstance(node.value, str):
        empty = () if node.value or node.quoted else (kinds.NoneType,)
        shapes: list[tuple[type, ...]] = [empty, TEXTS, (kinds.IntType, kinds.FloatType, kinds.BoolType)]
    else:
        shapes = [LISTS if isinstance(node.value, list) else MAPPINGS]
    return next((each for shape in shapes for each in members if isinstance(each, shape)), members[0])


def _inner(kind: kinds.Type, step: str | int) -> kinds.Type:
    if isinstance(kind, kinds.CollectionType):
        return kind.item_type
    if isinstance(kind, kinds.DictType):
        return kind.value_type
    if isinstance(kind, kinds.TupleType):
        return next((each for index, each in enumerate(kind.item_types) if index == step), ANYTHING)
    if isinstance(kind, kinds.StructType):
        return next((field.type for field in kind.fields if field.encode_name == step), ANYTHING)
    return ANYTHING


def _plain(node: Node, kind: kinds.Type) -> Any:
    kind, value = _choose(node, kind), node.value
    if isinstance(value, list):
        return [_plain(child, _inner(kind, index)) for index, child in enumerate(value)]
    if isinstance(value, dict):
        return {name: _plain(child, _inner(kind, name)) for name, child in value.items()}
    if isinstance(kind, kinds.StrType):
        return value
    word = value.strip().lower()
    if isinstance(kind, kinds.LiteralType):
        return next((choice for choice in kind.values if str(choice).lower() == word), value)
    if isinstance(kind, kinds.BoolType):
        return SWITCHES.get(word, value)
    if isinstance(kind, kinds.IntType | kinds.FloatType) and NUMBER.fullmatch(word):
        return int(float(word)) if float(word).is_integer() else float(word)
    if not word and isinstance(kind, (*LISTS, *MAPPINGS, kinds.NoneType)):
        return [] if isinstance(kind, LISTS) else {} if isinstance(kind, MAPPINGS) else None
    return value


def _locate(message: str, node: Node, kind: kinds.Type, data: Any, wanted: type) -> YamlError:
    cause, _, path = message.partition(" - at `")
    whole, name = data, ""
    for field, index in re.findall(r"\.([^.\[`]+)|\[(\d+|\.\.\.)\]", path):
        step: Any = field or (_guilty_key(data, whole, wanted, message) if index == "..." else int(index))
        if step is None or isinstance(node.value, str):
            break
        kind, node, data = _inner(_choose(node, kind), step), node.value[step], data[step]
        name = step if isinstance(step, str) else name
    return _explain(cause, node, _choose(node, kind), name[:80])


def _guilty_key(mapping: dict[str, Any], whole: Any, wanted: type, message: str) -> str | None:
    """msgspec does not say which entry of a dict it refused, so try them one at a time."""
    for key, value in list(mapping.items()):
        mapping.clear()
        mapping[key] = value
        try:
            msgspec.convert(whole, wanted)
        except msgspec.ValidationError as error:
            if str(error) == message:
                return key
    return None


def _explain(cause: str, node: Node, kind: kinds.Type, name: str) -> YamlError:
    if isinstance(kind, kinds.StructType) and isinstance(node.value, dict):
        known = [field.encode_name for field in kind.fields]
        if cause.startswith("Object contains unknown field"):
            stranger = next(key for key in node.value if key not in known)
            line = node.value[stranger].line
            return YamlError("files.unknown_name", line, name=stranger[:80], names=", ".join(known))
        if absent := re.fullmatch(r"Object missing required field `(.*)`", cause):
            return YamlError("files.missing_name", node.line, name=absent[1])
    elif isinstance(kind, kinds.IntType | kinds.FloatType) and None not in (kind.ge, kind.le):
        key = "files.wants_whole_number" if isinstance(kind, kinds.IntType) else "files.wants_number"
        return YamlError(key, node.line, name=name, lowest=f"{kind.ge:g}", highest=f"{kind.le:g}")
    elif isinstance(kind, kinds.LiteralType | kinds.BoolType):
        choices = kind.values if isinstance(kind, kinds.LiteralType) else ("on", "off")
        return YamlError("files.wants_choice", node.line, name=name, choices=", ".join(map(str, choices)))
    elif isinstance(kind, kinds.StrType):
        if not isinstance(node.value, str):
            return YamlError("files.wants_text", node.line)
        if kind.max_length and len(node.value) > kind.max_length:
            return YamlError("files.too_long", node.line, limit=kind.max_length)
    elif isinstance(kind, LISTS) and not isinstance(node.value, list):
        return YamlError("files.wants_list", node.line)
    elif isinstance(kind, MAPPINGS) and not isinstance(node.value, dict):
        return YamlError("files.wants_names", node.line)
    return YamlError("files.invalid", node.line, cause=cause.replace("`", "")[:200])

"""YAML text as a tree of untyped values that remember their lines.

libyaml parses it. The libraries that also keep lines are too slow for a launch: where this reads and checks
prompts/ in 13 ms, ruamel.yaml takes 290 ms and StrictYAML 650 ms.
"""

import re
from dataclasses import dataclass

import yaml

DEEPEST = 20
MOST_VALUES = 200_000
CURLY_QUOTED = re.compile("[“„‘]([^“”]*)[”“’]")


class YamlError(Exception):
    """A Problem that does not yet know its file."""

    def __init__(self, key: str, line: int, /, **values: str | int) -> None:
        self.key, self.line, self.values = key, line, values


@dataclass(slots=True)
class Node:
    line: int
    value: "str | list[Node] | dict[str, Node]"
    quoted: bool = False
    # How many values it stands for once its aliases are written out, and how deep they go.
    size: int = 1
    depth: int = 0


def read_tree(text: str) -> Node:
    try:
        return _build(text)
    except yaml.MarkedYAMLError as error:
        # An open quote or a missing colon is noticed late; the scanner's context is where it began.
        began = error.context_mark if isinstance(error, yaml.scanner.ScannerError) else None
        mark = began or error.problem_mark
        line = mark.line + 1 if mark else 1
        if any(each.lstrip(" ").startswith("\t") for each in text.split("\n")[line - 1 : line + 1]):
            raise YamlError("files.tab", error.problem_mark.line + 1 if error.problem_mark else 1) from error
        raise YamlError("files.syntax", line, cause=error.problem or "") from error
    except yaml.reader.ReaderError as error:
        line = text.encode()[: error.position].count(b"\n") + 1
        raise YamlError("files.control_character", line) from error


def _build(text: str) -> Node:
    # Built from events. PyYAML's composer drops the "!" of "! Boom" unseen, and lets through repeated
    # names, cycles and alias bombs, so its tree would need a walk as long as this.
    documents: list[Node] = []
    open_collections: list[tuple[yaml.CollectionStartEvent, list[Node]]] = []
    anchors: dict[str | None, Node] = {}
    for event in yaml.parse(text, Loader=yaml.CBaseLoader):
        if isinstance(event, yaml.ScalarEvent):
            node = anchors[event.anchor] = _scalar(event)
        elif isinstance(event, yaml.CollectionStartEvent):
            if len(open_collections) >= DEEPEST:
                raise YamlError("files.too_deep", _line(event))
            open_collections.append((event, []))
            continue
        elif isinstance(event, yaml.CollectionEndEvent):
            start, children = open_collections.pop()
            node = anchors[start.anchor] = _collection(start, children)
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchors:
                raise YamlError("files.needs_quotes", _line(event), sign="*")
            node = anchors[event.anchor]
        else:
            continue
        if getattr(event, "tag", None):  # Text that begins with "!" would lose its first word.
            raise YamlError("files.needs_quotes", node.line, sign="!")
        (open_collections[-1][1] if open_collections else documents).append(node)
    documents = [document for document in documents if document.value != ""]
    if len(documents) > 1:
        raise YamlError("files.two_documents", documents[1].line)
    return documents[0] if documents else Node(1, "")


def _line(event: yaml.Event) -> int:
    return event.start_mark.line + 1 if event.start_mark else 1


def _scalar(event: yaml.ScalarEvent) -> Node:
    # A word processor curls the quotes round a value, and YAML then takes them for part of it.
    curled = None if event.style else CURLY_QUOTED.fullmatch(event.value)
    return Node(_line(event), curled[1] if curled else event.value, quoted=bool(event.style or curled))


def _collection(start: yaml.CollectionStartEvent, children: list[Node]) -> Node:
    value = _pairs(children) if isinstance(start, yaml.MappingStartEvent) else children
    size = 1 + sum(child.size for child in children)
    depth = 1 + max((child.depth for child in children), default=0)
    if depth > DEEPEST:
        raise YamlError("files.too_deep", _line(start))
    if size > MOST_VALUES:
        raise YamlError("files.too_many_values", _line(start), limit=MOST_VALUES)
    return Node(_line(start), value, size=size, depth=depth)


def _pairs(children: list[Node]) -> dict[str, Node]:
    pairs: dict[str, Node] = {}
    for key, child in zip(children[::2], children[1::2], strict=True):
        if not isinstance(key.value, str):
            raise YamlError("files.needs_quotes", key.line, sign="{" if isinstance(key.value, dict) else "[")
        if key.value in pairs:
            raise YamlError("files.repeated", key.line, name=key.value[:80], first=pairs[key.value].line)
        # A mistake in a value is looked for at the line of its name.
        pairs[key.value] = Node(key.line, child.value, child.quoted, child.size, child.depth)
    return pairs

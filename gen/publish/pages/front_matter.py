"""A page's front matter, refused wherever YAML would read something other than what was typed."""

import difflib
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from gen.errors import ProblemsFound
from gen.publish.project import problem

TEXT_FIELDS = ("title", "description")
_FIELDS = (*TEXT_FIELDS, "note", "examples", "alphabetical")
_FIRST_LINE = 2
_USE_QUOTES = "put the text in 'single quotes'"


class FrontMatter:
    def __init__(self, path: Path, header: str) -> None:
        self.fields: dict[str, Any] = {}
        self.lines: dict[str, int] = {}
        self._header = header
        if problems := [problem(path, *fault) for fault in self._read()]:
            raise ProblemsFound(problems)

    def _read(self) -> Iterator[tuple[int, str]]:
        try:
            root = yaml.compose(self._header, yaml.SafeLoader)
        except yaml.MarkedYAMLError as error:
            mark = error.context_mark or error.problem_mark
            line = _FIRST_LINE + (mark.line if mark else 0)
            yield line, f"the front matter is not valid YAML ({error.problem}); {_USE_QUOTES}"
            return
        except yaml.reader.ReaderError as error:
            line = _FIRST_LINE + self._header.count("\n", 0, error.position)
            yield line, "this line holds a control character; take it out"
            return
        for key, node in root.value if isinstance(root, yaml.MappingNode) else ():
            name, line = str(key.value), _FIRST_LINE + key.start_mark.line
            if fault := self._misnamed(name) or self._take(name, node):
                yield line, fault
            self.lines[name] = line

    def _misnamed(self, name: str) -> str | None:
        if name in self.lines:
            return f"'{name}' is already set on line {self.lines[name]}; keep one"
        close = difflib.get_close_matches(name.lower(), _FIELDS, n=1, cutoff=0.8)
        if close and name not in _FIELDS:
            return f"nothing reads '{name}'; did you mean {close[0]}?"
        return None

    def _take(self, name: str, node: yaml.Node) -> str | None:
        typed = " ".join(self._header[node.start_mark.index : node.end_mark.index].split())
        try:
            value = self.fields[name] = yaml.SafeLoader("").construct_document(node)
        except (ValueError, yaml.YAMLError) as error:
            cause = getattr(error, "problem", error)
            return f"YAML cannot read the {name} {typed} ({cause}); correct it, or {_USE_QUOTES}"
        if name == "note" and not re.fullmatch(r"[1-9][0-9]*", typed.strip("'\"")):
            return f"a note's number is 1, 2, 3 and so on, not '{typed}'"
        if name == "alphabetical" and not isinstance(value, bool):
            return f"alphabetical is true or false, not '{typed}'"
        if name not in TEXT_FIELDS:
            return None
        is_plain = isinstance(node, yaml.ScalarNode) and not node.style
        if is_plain and re.match(r"(\s*\n)? +#", self._header[node.end_mark.index :]):
            return f"YAML takes # for a comment, and drops the rest of the {name}; {_USE_QUOTES}"
        if typed and (not isinstance(value, str) or (is_plain and value.split() != typed.split())):
            return f"YAML reads the {name} {typed} as {value!r}; {_USE_QUOTES}"
        if typed.startswith('"') and re.search(r"[\x00-\x1f\x85\u2028\u2029]", value):
            return f"a backslash is an escape in double quotes; {_USE_QUOTES}"
        return None

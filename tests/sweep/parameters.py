"""Find the examples' parameters, and other sensible values for each.

A parameter is a public constant at the top of a module in `gen/notes/`, or a given of an exercise
that the module imports. Numbers are varied by rule.
For anything else, such as a world or a route, `edits/*.toml` lists the values to try, as
Python that may use `Grid`; an empty list there leaves a constant alone.
"""

import ast
import importlib
import re
import tomllib
from dataclasses import fields
from pathlib import Path
from typing import NamedTuple

from gen.publish.examples.worker import NOTES

# For a parameter whose name has one of these words, or its plural.
BY_NAME = {
    "SEED": (1, 2, 3),
    "GAMMA": (0.5, 0.8, 0.99, 1.0),
    "ALPHA": (0.01, 0.3, 1.0),
    "EPSILON": (0.0, 0.05, 0.3, 0.5),
    "LAM": (0.0, 0.3, 1.0),
}


class Edit(NamedTuple):
    module: str
    name: str
    value: str

    def __str__(self):
        return f"{self.module}.{self.name} = {self.value}"


def edit(parameter, value):
    """One edit, as in `edit("td.trip.ALPHA", "0.25")` or `edit("td.exercises.TdStep.old", "1")`."""
    module, name = re.split(r"\.(?=[A-Z])", parameter)
    return Edit(module, name, value)


def all_edits():
    listed = {}
    for file in sorted(Path(__file__).with_name("edits").glob("*.toml")):
        listed |= tomllib.loads(file.read_text("utf-8"))
    for path in sorted(NOTES.rglob("*.py")):
        module = ".".join(path.relative_to(NOTES).with_suffix("").parts)
        source = path.read_text("utf-8")
        for name, node in (*constants(source), *_givens(source)):
            values = listed.pop(f"{module}.{name}", None)
            for value in other_values(name, node) if values is None else values:
                yield Edit(module, name, value)
    assert not listed, f"edits/ lists constants that are gone: {', '.join(listed)}"


def constants(source):
    for statement in ast.parse(source).body:
        match statement:
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(nodes)):
                pairs = zip(targets, nodes, strict=True)
            case ast.Assign([ast.Name() as target], node) | ast.AnnAssign(target, value=node):
                pairs = [(target, node)]
            case _:
                continue
        yield from ((t.id, node) for t, node in pairs if t.id.isupper() and t.id[0] != "_")


def _givens(source):
    for statement in ast.parse(source).body:
        if isinstance(statement, ast.ImportFrom) and statement.module.startswith("gen.exercises."):
            for alias in statement.names:
                found = getattr(importlib.import_module(statement.module), alias.name)
                for given in fields(found) if hasattr(found, "givens") else ():
                    yield f"{alias.name}.{given.name}", ast.parse(repr(given.default)).body[0].value


def other_values(name, node):
    """Each is the source of `node`, with one number changed or, in a sequence, one left out."""
    numbers = list(_numbers(node))
    if not numbers:
        return []
    trials = [(numbers[0], new) for new in _others(name, ast.literal_eval(numbers[0]))]
    if len(numbers) > 1:
        trials = trials[:1] + [
            (number, _others(name, ast.literal_eval(number))[-i])
            for i, number in enumerate(dict.fromkeys([numbers[-1], numbers[len(numbers) // 2]]), 1)
        ]
    values = [ast.unparse(_swapped(node, old, ast.Constant(new))) for old, new in trials]
    if isinstance(node, ast.Tuple | ast.List) and len(node.elts) > 1:
        values.append(ast.unparse(type(node)(node.elts[:-1])))
    return list(dict.fromkeys(values))


def _others(name, x):
    words = {word.removesuffix("S") for word in re.split("[_.]", name.upper())}
    if usual := next((BY_NAME[word] for word in BY_NAME if word in words), None):
        candidates = (x / 2, 2 * x, 10 * x) if 0 < x < 0.01 else usual
    elif isinstance(x, int) and x > 0:
        candidates = (x - 1 or 2, x + 1, 1, 2 * x, 4) if x < 10 else (x // 10, x // 2, x + x // 2)
    elif 0 < x < 1:
        candidates = (x / 2, (1 + x) / 2 if x > 0.01 else 10 * x, x / 10)
    else:
        candidates = (2 * x, x / 2, -x) if x else (x + 1, x - 1)
    rounded = (new if isinstance(new, int) else float(f"{new:.6g}") for new in candidates)
    return [new for new in dict.fromkeys(rounded) if new != x][:3]


def _numbers(node):
    """Not those that index or enumerate."""
    match node:
        case ast.Constant(bool()) | ast.Subscript() | ast.comprehension():
            return
        case ast.Constant(int() | float()) | ast.UnaryOp(ast.USub(), ast.Constant()):
            yield node
        case _:
            for part in ast.iter_child_nodes(node):
                yield from _numbers(part)


def _swapped(node, old, new):
    if node is old:
        return new
    if isinstance(node, list):
        return [_swapped(each, old, new) for each in node]
    if not isinstance(node, ast.AST):
        return node
    return type(node)(**{field: _swapped(part, old, new) for field, part in ast.iter_fields(node)})


def with_constant(source, name, value):
    """The lines keep their numbers, so that a message points at the real file."""
    node = dict(constants(source))[name]
    lines = source.encode().splitlines(keepends=True)
    before = b"".join(lines[: node.lineno - 1]) + lines[node.lineno - 1][: node.col_offset]
    after = lines[node.end_lineno - 1][node.end_col_offset :] + b"".join(lines[node.end_lineno :])
    padding = "\n" * (node.end_lineno - node.lineno)
    return f"{before.decode()}({value}{padding}){after.decode()}"

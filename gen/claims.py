"""Say why a claim is false: where it stands, its condition, and the values that went into it."""

import ast
import inspect
import linecache
import textwrap
from collections.abc import Iterator
from pathlib import Path
from types import FrameType
from typing import Any, NamedTuple

import numpy as np

_LONGEST_VALUE = 120


class FalseClaim(NamedTuple):
    name: str
    file: Path
    line: int
    evidence: list[str]  # the condition, and then each value in it


def refuted(name: str, caller: FrameType) -> FalseClaim:
    """`caller` is in the middle of a call whose last argument, the condition, came out false."""
    file, scope = caller.f_code.co_filename, caller.f_globals | caller.f_locals
    span = inspect.getframeinfo(caller, context=0).positions
    assert span
    for call in ast.walk(ast.parse("".join(linecache.getlines(file)))):
        if isinstance(call, ast.Call) and _end(call) == _end(span):
            condition = [*call.args, *(keyword.value for keyword in call.keywords)][-1]
            seen = dict.fromkeys(_values(condition, scope))
            return FalseClaim(name, Path(file), call.lineno, [ast.unparse(condition), *seen])
    return FalseClaim(name, Path(file), caller.f_lineno, [])


def _end(span: Any) -> tuple[int, int]:
    return span.end_lineno, span.end_col_offset


def _values(node: ast.AST, scope: dict[str, Any]) -> Iterator[str]:
    """The largest parts of an expression that hold data, as opposed to a verdict on data."""
    if isinstance(node, ast.expr):
        if not any(isinstance(part, ast.Name) for part in ast.walk(node)):
            return
        try:
            value = eval(ast.unparse(node), scope)
        except Exception:
            pass  # It needs a loop's variable, or `and` had cut it short; its parts may still tell.
        else:
            if _is_data(value) and not _is_verdict(node, value):
                yield f"{ast.unparse(node)} = {_shown(value)}"
                return
    for part in ast.iter_child_nodes(node):
        yield from _values(part, scope)


def _is_data(value: Any) -> bool:
    return not (callable(value) or inspect.ismodule(value) or isinstance(value, Iterator))


def _is_verdict(node: ast.expr, value: Any) -> bool:
    if isinstance(node, ast.Name | ast.Attribute | ast.Subscript):
        return False
    is_boolean = isinstance(value, bool) or getattr(value, "dtype", None) == np.bool_
    return is_boolean or isinstance(node, ast.BoolOp)


def _shown(value: Any) -> str:
    with np.printoptions(precision=4, threshold=12, legacy="1.25"):
        text = f"{value:.6g}" if isinstance(value, float) else repr(value)
    return textwrap.shorten(text, _LONGEST_VALUE, placeholder=" …")

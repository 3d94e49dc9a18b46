"""Ctrl-C in compiled code.

Python handles a signal only between its own instructions, so machine code has to ask for it.
And Numba crashes if a handler raises while it converts a result, so the exception is held back.
"""

import ctypes
import importlib
import threading
from collections.abc import Callable
from functools import cache
from signal import SIGINT
from types import FrameType
from typing import Any, TypeVar

R = TypeVar("R")

CALLS_PER_CHECK = 256
_SYMBOL = "rl_notes_must_stop"
_must_stop = ctypes.c_bool()
# `signal` wraps these functions in look-ups that take as long as a short compiled run.
_signal = importlib.import_module("_signal")


def heed_interrupts() -> None:
    """Let Ctrl-C stop a compiled loop here. Every `mark` does so too."""


class Interrupts:
    """Runs compiled code. Ctrl-C is raised once it has stopped, or at once while `is_safe`."""

    def __init__(self) -> None:
        self.is_safe = False

    def call(self, function: Callable[..., R], *arguments: Any) -> R:
        usual = _signal.getsignal(SIGINT)
        if not callable(usual) or threading.get_ident() != threading.main_thread().ident:
            return function(*arguments)
        held: list[BaseException] = []

        def hold(number: int, frame: FrameType | None) -> None:
            try:
                usual(number, frame)
            except BaseException as error:
                # Held even when it is raised too, since LLVM's callbacks swallow exceptions.
                held.append(error)
                _must_stop.value = True
                if self.is_safe:
                    raise

        _signal.signal(SIGINT, hold)
        try:
            return function(*arguments)
        finally:
            try:
                _signal.signal(SIGINT, usual)
            finally:
                _must_stop.value = False
            if held:
                raise held[0] from None


@cache
def compile_as_a_check(function: Callable[..., None]) -> None:
    """Where compiled code calls `function`, let it ask now and then whether to stop."""
    from llvmlite import binding  # type: ignore[import-untyped]
    from numba import extending, types

    # Found by name when the code is loaded; an address could not be cached.
    binding.add_symbol(_SYMBOL, ctypes.addressof(_must_stop))
    extending.type_callable(function)(lambda context: lambda line=None: types.none)
    extending.lower_builtin(function, types.VarArg(types.Any))(_emit_check)


def _emit_check(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    from llvmlite import ir
    from numba.core import cgutils

    byte, word, module = ir.IntType(8), ir.IntType(32), builder.module
    must_stop = module.globals.get(_SYMBOL) or ir.GlobalVariable(module, byte, _SYMBOL)
    run_handlers = cgutils.get_or_insert_function(
        module, ir.FunctionType(word, []), "PyErr_CheckSignals"
    )
    # Each call site counts for itself, in a register. One count in memory would slow every step.
    with builder.goto_entry_block():
        countdown = builder.alloca(word)
        builder.store(word(1), countdown)

    left = builder.sub(builder.load(countdown), word(1))
    builder.store(left, countdown)
    with builder.if_then(cgutils.is_null(builder, left), likely=False):
        builder.store(word(CALLS_PER_CHECK), countdown)
        with builder.if_then(cgutils.is_not_null(builder, builder.call(run_handlers, []))):
            context.call_conv.return_exc(builder)  # The handler of some other signal has raised.
        with builder.if_then(cgutils.is_not_null(builder, builder.load(must_stop))):
            context.call_conv.return_user_exc(builder, KeyboardInterrupt)
    return context.get_dummy_value()

"""Ctrl-C in compiled code.

Python handles a signal only between its own instructions, so machine code has to ask for it.
And Numba crashes if a handler raises while it converts a result, so the exception is held back.
"""

import ctypes
import importlib
import threading
from collections.abc import Callable
from signal import SIGINT
from types import FrameType
from typing import Any, TypeVar

R = TypeVar("R")

CALLS_PER_CHECK = 64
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
        if not callable(usual) or threading.current_thread() is not threading.main_thread():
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


def compiled_heed() -> Callable[..., None]:
    """The body that Numba compiles in place of `heed_interrupts` and of `mark`."""
    from llvmlite import binding  # type: ignore[import-untyped]
    from numba import types
    from numba.extending import intrinsic

    # Found by name when the code is loaded; an address could not be cached.
    binding.add_symbol(_SYMBOL, ctypes.addressof(_must_stop))
    poll = intrinsic(lambda typing_context: (types.none(), _emit_poll))

    def heed(line: str = "") -> None:
        poll()

    return heed


def _emit_poll(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    from llvmlite import ir

    byte, word, module = ir.IntType(8), ir.IntType(32), builder.module
    calls = ir.GlobalVariable(module, word, "rl_notes_calls")
    calls.linkage, calls.initializer = "linkonce_odr", word(0)
    must_stop = ir.GlobalVariable(module, byte, _SYMBOL)
    run_handlers = ir.Function(module, ir.FunctionType(word, []), "PyErr_CheckSignals")

    count = builder.add(builder.load(calls), word(1))
    builder.store(count, calls)
    is_due = builder.icmp_unsigned("==", builder.urem(count, word(CALLS_PER_CHECK)), word(0))
    with builder.if_then(is_due, likely=False):
        with builder.if_then(builder.icmp_signed("<", builder.call(run_handlers, []), word(0))):
            context.call_conv.return_exc(builder)  # The handler of some other signal has raised.
        with builder.if_then(builder.icmp_unsigned("!=", builder.load(must_stop), byte(0))):
            context.call_conv.return_user_exc(builder, KeyboardInterrupt)
    return context.get_dummy_value()

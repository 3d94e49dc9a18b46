"""Run one loop two ways: as plain Python, or compiled by Numba for the large experiments."""

import inspect
from collections.abc import Callable, Mapping
from functools import cache, cached_property, partial, update_wrapper, wraps
from pathlib import Path
from typing import Any, Generic, ParamSpec, TypeVar, get_args

from gen.cache import Sources, cache_folder
from gen.errors import InputError
from gen.rl.checks import checked
from gen.rl.recording import mark
from gen.rl.script import Script

P = ParamSpec("P")
R = TypeVar("R")
# Stands around a run, with its arguments, to make checks that compiled code could not.
Guard = Callable[[Mapping[str, Any], Callable[[], Any]], Any]

# Functions that Numba has yet to hear of, each with the body to compile for it.
# Registering waits for the first compilation, so that short runs never import Numba.
_unregistered: list[tuple[Callable[..., Any], Callable[..., Any]]] = [(mark, lambda line: None)]


def _unguarded(arguments: Mapping[str, Any], run: Callable[[], Any]) -> Any:
    return run()


class Algorithm(Generic[P, R]):
    """A loop whose arguments are checked. Call it to run it, or call `.compiled` to run it fast."""

    def __init__(self, loop: Callable[P, R], guard: Guard = _unguarded) -> None:
        self.loop, self._guard = loop, guard
        self._signature = inspect.signature(loop)
        self._defaults = {name: p.default for name, p in self._signature.parameters.items()}
        # Binding arguments takes longer than a short compiled run, so do it once per form of call.
        self._names = cache(self._bind)
        # Taken at import, so that it describes the code in memory even if the file is edited later.
        self._digest = Sources().digest(Path(inspect.getfile(loop)))
        update_wrapper(self, loop)

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        return self._run(self.loop, args, kwargs)

    def compiled(self, *args: P.args, **kwargs: P.kwargs) -> R:
        if any(isinstance(value, Script) for value in (*args, *kwargs.values())):
            raise InputError("a Script cannot drive a compiled run; call the algorithm directly")
        return self._run(self._machine_code, args, kwargs)

    def _run(self, loop: Callable[..., R], args: tuple[Any, ...], kwargs: dict[str, Any]) -> R:
        given = dict(zip(self._names(len(args), *kwargs), (*args, *kwargs.values()), strict=True))
        arguments = checked(self._defaults | given)
        result: R = self._guard(arguments, partial(loop, *arguments.values()))
        return result

    def _bind(self, positional: int, *keywords: str) -> list[str]:
        self._signature.bind(*range(positional), **dict.fromkeys(keywords))
        return [*list(self._defaults)[:positional], *keywords]

    @cached_property
    def _machine_code(self) -> Callable[..., R]:
        import numba
        from numba.extending import overload

        while _unregistered:
            function, body = _unregistered.pop()
            options = {"boundscheck": True, "forceinline": True, "_nrt": _returns_arrays(body)}
            overload(function, jit_options=options, strict=False)(_always(body))
        # Numba notices edits to the loop's own file only, so the folder's name covers the rest.
        numba.config.CACHE_DIR = str(cache_folder("compiled") / self._digest)
        machine_code: Callable[..., R] = numba.njit(cache=True, boundscheck=True)(self.loop)
        return machine_code


def _returns_arrays(function: Callable[..., Any]) -> bool:
    """Only such helpers need reference counting, which costs more than all of a step's work."""
    result = inspect.get_annotations(function).get("return")
    return not set(get_args(result) or [result]) <= {None, bool, int, float}


def _always(body: Callable[..., Any]) -> Callable[..., Any]:
    def for_any_types(*args: Any, **kwargs: Any) -> Callable[..., Any]:
        return body

    return for_any_types


def algorithm(loop: Callable[P, R]) -> Algorithm[P, R]:
    return Algorithm(loop)


def helper(function: Callable[P, R]) -> Callable[P, R]:
    """Let compiled algorithms call this function. One that returns no array may create none."""
    _unregistered.append((function, function))
    return function


def decision(choose: Callable[P, int]) -> Callable[P, int]:
    """A helper that picks an action with its last argument, `rng`. A `Script` overrules it."""

    @wraps(choose)
    def scripted(*args: P.args, **kwargs: P.kwargs) -> int:
        rng = args[-1]
        if isinstance(rng, Script) and rng.actions:
            return rng.actions.popleft()
        return choose(*args, **kwargs)

    _unregistered.append((scripted, choose))
    return scripted

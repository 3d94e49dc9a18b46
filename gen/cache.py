"""Where cached work lives, and the fingerprints that tell when it still holds."""

import ast
import hashlib
import os
from collections.abc import Iterator
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent


def cache_folder(kind: str) -> Path:
    from platformdirs import user_cache_path

    return Path(os.environ.get("RL_NOTES_CACHE") or user_cache_path("rl-notes")).absolute() / kind


def digest(*parts: str | bytes) -> str:
    encoded = (part.encode() if isinstance(part, str) else part for part in parts)
    return hashlib.sha256(b"\0".join(encoded)).hexdigest()[:24]


class Sources:
    """This package's modules as they are now. Each is read once, so make a new one after edits."""

    def __init__(self) -> None:
        self._modules: dict[Path, tuple[bytes, list[Path]]] = {}

    def digest(self, file: Path) -> str:
        """Fingerprint a module and all of this package that it imports, however indirectly."""
        reached: set[Path] = set()
        pending = [file]
        while pending:
            path = pending.pop()
            if path not in self._modules:
                source = path.read_bytes()
                self._modules[path] = source, list(_imported_files(source, path))
            reached.add(path)
            pending += (other for other in self._modules[path][1] if other not in reached)
        return digest(*(self._modules[path][0] for path in sorted(reached, key=str)))


def _imported_files(source: bytes, path: Path) -> Iterator[Path]:
    inside = path.parent.parts[len(PACKAGE.parts) :] if path.is_relative_to(PACKAGE) else ()
    for module in imported_names(source, ".".join([PACKAGE.name, *inside])):
        top, *parts = module.split(".")
        if top == PACKAGE.name:
            base = PACKAGE.joinpath(*parts)
            yield from filter(Path.is_file, (base.with_suffix(".py"), base / "__init__.py"))


@cache
def imported_names(source: bytes, package: str = "") -> frozenset[str]:
    """Every dotted name that an import in `source` may load, with the packages above it."""
    try:
        nodes = _statements(ast.parse(source))
    except (SyntaxError, ValueError):
        return frozenset()  # Importing the module reports this, with its file and line.
    names: list[str] = []
    for node in nodes:
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            above = package.rsplit(".", node.level - 1)[0] if node.level else None
            module = ".".join(filter(None, [above, node.module]))
            names += [f"{module}.{alias.name}" for alias in node.names]
    return frozenset(
        name.rsplit(".", cut)[0] for name in names for cut in range(name.count(".") + 1)
    )


def _statements(node: ast.AST) -> Iterator[ast.AST]:
    """Unlike `ast.walk`, this skips expressions, which are most of a tree and import nothing."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.expr):
            yield child
            yield from _statements(child)

"""Tiny examples for the small project. Each works out one value, `n`."""

import json
import textwrap

IMPORTS = "import os, sys, tempfile, time; from pathlib import Path; import numpy as np"
# Compiled code can hold the interpreter's lock for ever. So does this, and it starts at once.
ENDLESS = "Path('pid').write_text(str(os.getpid())); n = sum(range(10**18))"


def write_examples(root, **bodies):
    """A body starts on line 3."""
    for name, body in bodies.items():
        source = f"{IMPORTS}\ndef run(out):\n{textwrap.indent(body, '    ')}\n    out.values(n=n)\n"
        (root / f"gen/notes/demo/{name}.py").write_text(source, encoding="utf-8")


def results(root):
    values = json.loads((root / "docs/en/generated/demo/index.json").read_bytes())["values"]
    return {name.split(".")[1]: value for name, value in values.items() if name.endswith(".n")}

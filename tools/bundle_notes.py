"""A build hook that puts the pages and configurations into the wheel, for `rl-notes build`."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BundleNotes(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version != "editable":
            root = Path(self.root)
            for source in (root / "docs", *root.glob("mkdocs*.yml")):
                build_data["force_include"][str(source)] = f"gen/bundled/{source.name}"

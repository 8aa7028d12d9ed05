"""Puts the dbt project into the wheel, as tapecheck/project. An editable install keeps using the checkout."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

DBT_PROJECT = (
    "*.yml",
    "analyses",
    "macros",
    "models",
    "seeds",
    "snapshots",
    "tests/generic",
    "tests/singular",
)


class BundleProject(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        for pattern in DBT_PROJECT:
            for path in Path(self.root).glob(pattern):
                if not path.name.startswith("."):
                    bundled = Path("tapecheck/project") / path.relative_to(self.root)
                    build_data["force_include"][str(path)] = bundled.as_posix()

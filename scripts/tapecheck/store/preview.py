"""A preview is a build with another config folder, which loads nothing and is never committed."""

import os
import shutil
from dataclasses import dataclass
from pathlib import Path

from tapecheck.home import Home

CONFIG_VARIABLE = "TAPECHECK_PREVIEW_CONFIG"
OUTPUT_VARIABLE = "TAPECHECK_PREVIEW_OUTPUT"


@dataclass(frozen=True)
class Preview:
    config: Path
    output: Path

    @classmethod
    def from_environment(cls) -> "Preview | None":
        if CONFIG_VARIABLE not in os.environ:
            return None
        return cls(Path(os.environ[CONFIG_VARIABLE]), Path(os.environ[OUTPUT_VARIABLE]))

    def environment(self) -> dict[str, str]:
        return {CONFIG_VARIABLE: str(self.config), OUTPUT_VARIABLE: str(self.output)}

    @property
    def before(self) -> Path:
        return self.output / "before.duckdb"

    @property
    def after(self) -> Path:
        return self.output / "after.duckdb"

    def set_aside(self, home: Home) -> str:
        """In place of the commit, and under the same lock, so that both databases are of one moment."""
        shutil.copyfile(home.state, self.before)
        shutil.move(home.working_database, self.after)
        return "Nothing was published: this was a preview."

"""What Spark needs, checked before a build starts."""

import os
import re
import subprocess
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from tapecheck.errors import ConfigError
from tapecheck.home import Home

OLDEST_JAVA = 17
# Hadoop reads these in a path as a pattern or a scheme.
PATH_SYNTAX = "*?[]{}\\:"


def check_requirements(home: Home) -> None:
    if found := [character for character in PATH_SYNTAX if character in str(home.root)]:
        raise ConfigError(
            f"Spark cannot read {home.root}, because the path has {' '.join(found)} in it. Rename the folder."
        )
    try:
        for package in ("dbt-spark", "pyspark"):
            version(package)
    except PackageNotFoundError as missing:
        raise ConfigError(
            f"--engine spark needs {missing.name}. Install the extra: `pip install '.[spark]'` in a clone."
        ) from None
    if _java_version() < OLDEST_JAVA:
        raise ConfigError(
            f"--engine spark needs Java {OLDEST_JAVA} or later, in JAVA_HOME or else on the PATH. "
            "On Debian or Ubuntu: `apt-get install default-jre-headless`."
        )


def _java_version() -> int:
    """Zero where none runs."""
    java_home = os.environ.get("JAVA_HOME")
    java = Path(java_home, "bin", "java") if java_home else "java"
    try:
        answer = subprocess.run([java, "-version"], capture_output=True, text=True, check=False).stderr
    except OSError:
        return 0
    return int(found[1]) if (found := re.search(r'version "(\d+)', answer)) else 0

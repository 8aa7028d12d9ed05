"""Runs `tapecheck` in this process, which spares each test an interpreter's start."""

import io
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

import pytest

from tapecheck.cli.app import main


class Result(NamedTuple):
    code: int
    out: str
    err: str


def tapecheck(*arguments):
    out, err = io.StringIO(), io.StringIO()
    argv = patch.object(sys, "argv", ["tapecheck", *map(str, arguments)])
    with argv, redirect_stdout(out), redirect_stderr(err), pytest.raises(SystemExit) as ending:
        main()
    return Result(ending.value.code or 0, out.getvalue(), err.getvalue())

"""Imported once by a fork server, so that each build forked from it starts at work on the home."""

import gc

import exchange_calendars  # noqa: F401
from dbt.cli.main import dbtRunner

import tapecheck.store.plugin  # noqa: F401

MANIFEST = dbtRunner().invoke(["parse", "--no-write-json", "--log-level", "error"]).result
gc.freeze()

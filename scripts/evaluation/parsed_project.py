"""Imported once by a fork server, so that each build forked from it starts at work on the home."""

from dbt.cli.main import dbtRunner

MANIFEST = dbtRunner().invoke(["parse", "--no-write-json", "--log-level", "error"]).result

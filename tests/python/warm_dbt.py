"""Runs dbt in one long-lived process. Importing dbt and compiling its macros is a third of a small build."""

import os
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from multiprocessing import get_context


def invoke(arguments, environment):
    """Returns whether dbt succeeded, and what it printed."""
    return (
        _worker().submit(_invoke, [str(argument) for argument in arguments], environment).result(timeout=600)
    )


@cache
def _worker():
    return ProcessPoolExecutor(1, mp_context=get_context("spawn"))


def _invoke(arguments, environment):
    from dbt.cli.main import dbtRunner

    os.environ.clear()
    os.environ.update(environment)
    lines = []
    runner = dbtRunner(callbacks=[lambda event: event.info.level == "debug" or lines.append(event.info.msg)])
    result = runner.invoke([*arguments, "--log-level", "none"])
    return result.success, "\n".join([*lines, str(result.exception or "")])

"""Runs dbt in one long-lived process. Importing, parsing and compiling Jinja are half of a small build."""

import gc
import os
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from multiprocessing import get_context

import jinja2


def invoke(arguments, environment):
    """Returns whether dbt succeeded, and what it printed."""
    return (
        _worker().submit(_invoke, [str(argument) for argument in arguments], environment).result(timeout=900)
    )


@cache
def _worker():
    return ProcessPoolExecutor(1, mp_context=get_context("spawn"), initializer=_compile_each_template_once)


def _compile_each_template_once():
    compile_template, compiled = jinja2.Environment.compile, {}

    def compile_once(environment, source):
        key = (type(environment), source)
        if key not in compiled:
            compiled[key] = compile_template(environment, source)
        return compiled[key]

    jinja2.Environment.compile = compile_once


@cache
def _manifest():
    from dbt.cli.main import dbtRunner

    parsed = dbtRunner().invoke(["parse", "--no-write-json", "--log-level", "error"])
    assert parsed.success, parsed.exception
    gc.freeze()
    return parsed.result


def _invoke(arguments, environment):
    from dbt.cli.main import dbtRunner

    os.environ.clear()
    os.environ.update(environment)
    lines = []
    callbacks = [lambda event: event.info.level == "debug" or lines.append(event.info.msg)]
    result = dbtRunner(_manifest(), callbacks).invoke([*arguments, "--log-level", "none"])
    return result.success, "\n".join([*lines, str(result.exception or "")])

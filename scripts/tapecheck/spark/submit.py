"""Spark's driver program. It runs the tasks that the build sends down a pipe, until the pipe is closed.

It has a process of its own, so that Java's output goes to a log and Java ends with it.
"""

import os
import shutil
import sys
import tempfile
import threading
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path

import duckdb
from py4j.protocol import Py4JJavaError
from pyspark import SparkConf, SparkContext, cloudpickle

from tapecheck.spark import executor
from tapecheck.spark.shares import ROWS_PER_TASK, Capacity
from tapecheck.spark.shipping import pack_code, pack_duckdb


def main(pipe: Connection) -> None:
    # Spark reads the paths of what it ships as URLs, which a home's path need not be.
    with tempfile.TemporaryDirectory(prefix="tapecheck-spark-") as shipped:
        threading.Thread(target=_end_with_the_build, args=[shipped], daemon=True).start()
        with SparkContext(conf=SparkConf().setAppName("tapecheck")) as context, suppress(EOFError):
            is_shipped = _equip_executors(context, Path(shipped))
            pipe.send(_capacity(context))
            while True:
                pipe.send(_run_tasks(context, pipe.recv(), is_shipped))


def _end_with_the_build(shipped: str) -> None:
    """The build holds the other end of stdin, which closes even when it is killed."""
    os.read(sys.stdin.fileno(), 1)
    shutil.rmtree(shipped, ignore_errors=True)
    os._exit(1)


def _is_local(context: SparkContext) -> bool:
    return str(context.master).partition("[")[0] == "local"


def _equip_executors(context: SparkContext, shipped: Path) -> bool:
    """Returns whether anything had to be shipped."""
    # Only spark-submit reads this setting, and it is not used here.
    python = context.getConf().get("spark.pyspark.python") or os.environ.get("PYSPARK_PYTHON")
    context.pythonExec = python or (sys.executable if context.master.startswith("local") else "python3")
    context.environment |= {
        name: value for name, value in os.environ.items() if name.startswith("TAPECHECK_")
    }
    cloudpickle.register_pickle_by_value(executor)
    if context.pythonExec == sys.executable and _is_local(context):
        return False
    context.addArchive(f"{pack_code(shipped).as_uri()}#{executor.CODE_ARCHIVE}")
    if context.pythonExec != sys.executable or not context.master.startswith("local"):
        context.addArchive(f"{pack_duckdb(shipped).as_uri()}#{executor.DUCKDB_ARCHIVE}")
    return True


def _capacity(context: SparkContext) -> Capacity:
    """Executors may not have registered yet, so the cores that were asked for count too."""

    def setting(name: str, default: int) -> int:
        return int(context.getConf().get(f"spark.{name}", str(default)))

    asked = setting("executor.instances", 0) * setting("executor.cores", 1)
    cores = max(int(context.defaultParallelism), asked, setting("cores.max", 0))
    return Capacity(
        slots=max(1, cores // setting("task.cpus", 1)),
        rows_per_task=max(1, setting("tapecheck.rowsPerTask", ROWS_PER_TASK)),
    )


def _run_tasks(context: SparkContext, tasks: list[bytes], is_shipped: bool) -> list[bytes | str]:
    threads = int(context.getConf().get("spark.task.cpus", "1"))
    if _is_local(context):
        # Tasks differ in size, and the longest should get the cores that the others leave.
        cores = context.defaultParallelism
        threads = max(threads, min(cores, 2 * cores // len(tasks)))
    attempt = partial(executor.attempt, duckdb.__version__, is_shipped, threads)
    try:
        return list(context.parallelize(tasks, len(tasks)).map(attempt).collect())
    except Py4JJavaError as error:
        return [str(error.java_exception.getMessage())] * len(tasks)


if __name__ == "__main__":
    main(Connection(int(sys.argv[1])))

"""Commits a finished build. Each step is atomic, and the next build repeats any that a kill left out."""

import shutil

import duckdb

from tapecheck.alerts import send_alerts
from tapecheck.originals.ending import delete_working_copies, shrink_database, what_is_left
from tapecheck.store.build import Build
from tapecheck.store.canonical import sync_canonical
from tapecheck.store.files import replace_file
from tapecheck.store.layout import write_format
from tapecheck.store.pins import follow_moved_home


def publish(build: Build) -> str:
    """The working database must be detached. Returns the text for the log."""
    home = build.home
    if build.preview:
        text = build.preview.set_aside(home)
        with duckdb.connect(home.state, read_only=True) as state:
            delete_working_copies(home, state)
        return text
    shrink_database(home)
    # The copy is the step that a full disk stops, so it comes before anything changes.
    copy = home.work / "published.duckdb"
    shutil.copyfile(home.working_database, copy)
    write_format(home)
    replace_file(home.working_database, home.state)

    with duckdb.connect(home.state, read_only=True) as state:
        sync_canonical(home, state)
        states = state.sql(
            "select count(*) || ' ' || state from datasets group by state order by state"
        ).fetchall()
        left = what_is_left(state)

    # A log that an analyst's connection left behind would be replayed into the new file, and ruin it.
    home.published.with_suffix(".duckdb.wal").unlink(missing_ok=True)
    replace_file(copy, home.published)
    follow_moved_home(home)
    # Not before now: the database that was just replaced may have read them.
    with duckdb.connect(home.state, read_only=True) as state:
        delete_working_copies(home, state)
    summary = f"Published {home.published}. Datasets: {', '.join(text for (text,) in states) or 'none'}."
    return "\n".join([summary, *left, *send_alerts(home, build.config)])

"""One writer at a time per home. The system frees the lock when its holder dies."""

from collections.abc import Callable

from filelock import BaseFileLock, FileLock, Timeout

from tapecheck.home import Home


def home_lock(
    home: Home, on_wait: Callable[[str], object], on_acquired: Callable[[int], None] | None = None
) -> BaseFileLock:
    """Returns the lock, held. It waits for as long as another build runs. `on_acquired` gets its descriptor."""
    home.store.mkdir(parents=True, exist_ok=True)
    lock = FileLock(home.store / "lock", thread_local=False, on_acquired=on_acquired)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        on_wait(f"Waiting for another build of {home.root} to end")
        lock.acquire()
    return lock

"""Why a delivery is not loaded, and the limits past which it is refused."""

from tapecheck.errors import TapecheckError

MAX_MANIFEST_BYTES = 4 * 2**20
MAX_LINE_BYTES = 2**20
MAX_COLUMNS = 5_000
# An archive may always grow to the first figure, and past it by the second. Ticks grow 5 to 30 times.
FREE_EXPANSION_BYTES = 256 * 2**20
MAX_EXPANSION_RATIO = 200
MAX_SESSIONS_PER_FILE = 10_000


class Rejection(TapecheckError):
    """The delivery cannot be loaded. The message is the dataset's reason."""

    state = "rejected"


class PassingRejection(Rejection):
    """The cause lies outside the delivery, as a file's permissions do, so every build tries again."""


class Unavailable(PassingRejection):
    """A file could not be fetched, which says nothing against it."""

    state = "incomplete"

"""Mistakes that a user can mend. Their message says where and what to do, and needs no traceback."""


class TapecheckError(Exception):
    """Base of every error that is shown to the user as its message alone."""


class ConfigError(TapecheckError):
    """A file in config/, or an environment variable, is wrong."""


class StoreError(TapecheckError):
    """The home's store cannot be opened or written."""

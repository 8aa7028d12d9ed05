"""The user's config/ folder, validated."""

from tapecheck.config.reader import Config, read_config

__all__ = ["Config", "read_config"]

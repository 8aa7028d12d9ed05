"""The `tapecheck` command. Its modules import little at the top, so that help and reads answer at once."""

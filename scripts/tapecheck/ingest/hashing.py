"""Content hashes, and the keys made from them."""

import hashlib
import json
import zlib
from pathlib import Path

CHUNK_BYTES = 2**20


def key_of(*parts: object) -> str:
    """16 hex digits that stand for any JSON-like values."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=str).encode()).hexdigest()[:16]


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def checksum_of(path: Path) -> str:
    """A stored part's check against damage. CRC-32 serves for that, at a fraction of SHA-256's cost."""
    crc = 0
    with path.open("rb") as file:
        while chunk := file.read(CHUNK_BYTES):
            crc = zlib.crc32(chunk, crc)
        return f"crc32:{crc:08x}:{file.tell()}"

"""A save file: one line of JSON with the format and a checksum, then the payload."""

import hashlib
from collections.abc import Callable, Mapping
from pathlib import Path

import msgspec

from facilitator.problem import Problem
from facilitator.storage.files import read_limited

FORMAT = 2
LARGEST_SAVE = 8_000_000

Migrations = Mapping[int, Callable[[bytes], bytes]]


class Damaged(ValueError):
    pass


class FromNewerVersion(Exception):
    pass


class Header(msgspec.Struct):
    # Every later format must begin with a line that has this field.
    format: int
    sha256: str = ""


def seal(payload: bytes) -> bytes:
    sealed = msgspec.json.encode(Header(FORMAT, hashlib.sha256(payload).hexdigest())) + b"\n" + payload
    if len(sealed) > LARGEST_SAVE:  # It could never be loaded.
        raise Problem("saves.too_large", megabytes=LARGEST_SAVE // 1_000_000)
    return sealed


def unseal(path: Path, migrations: Migrations | None = None) -> bytes:
    """`migrations` has, for each older format in which this kind of payload differed, the way to the next."""
    try:
        first_line, _, payload = read_limited(path, LARGEST_SAVE).partition(b"\n")
        header = msgspec.json.decode(first_line, type=Header)
    except (OSError, Problem, ValueError, RecursionError) as error:
        raise Damaged from error
    if header.format > FORMAT:
        raise FromNewerVersion
    if header.format < 1 or header.sha256 != hashlib.sha256(payload).hexdigest():
        raise Damaged
    for older in range(header.format, FORMAT):
        payload = (migrations or {}).get(older, bytes)(payload)
    return payload

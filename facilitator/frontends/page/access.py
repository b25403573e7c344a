"""What the pages of one game need in order to find it again after a restart."""

from contextlib import suppress

import msgspec
from msgspec import Struct

from facilitator.storage.pages import load_access, save_access

Address = tuple[str, int]  # an IP address and a port


class Access(Struct, frozen=True):
    tokens: tuple[str, ...] = ()
    addresses: tuple[Address, ...] = ()


def recall(save_name: str) -> Access:
    with suppress(msgspec.DecodeError):
        return msgspec.json.decode(load_access(save_name) or b"{}", type=Access)
    return Access()


def remember(save_name: str, access: Access) -> None:
    save_access(save_name, msgspec.json.encode(access))

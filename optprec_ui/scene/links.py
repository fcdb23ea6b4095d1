"""Scenes as links, which hold the stored document in compressed form."""

import base64
import re
import zlib
from contextlib import suppress
from typing import Literal

from optprec_core.limits import MEGABYTE

from .model import Scene
from .storage import from_json, to_json

LINK_PARAMETER = "scene"
_MAX_UNPACKED_LINK = 8 * MEGABYTE


def to_link(scene: Scene, address: str, separator: Literal["?", "#"] = "?") -> str:
    """Write the address that opens this scene. After a "#" it is not sent to the server."""
    packed = base64.urlsafe_b64encode(zlib.compress(to_json(scene), 9)).decode().rstrip("=")
    return f"{address}{separator}{LINK_PARAMETER}={packed}"


def link_in(text: str) -> str | None:
    """The value of the `scene` parameter, if this text is a link of any host."""
    found = re.fullmatch(rf"https?://\S*[?&#]{LINK_PARAMETER}=([^\s&#]*)\S*", text.strip())
    return found[1] if found else None


def links_in(text: str) -> list[str]:
    """The value of each link in a text or a web page, once, also if mail has broken its line."""
    values = []
    for found in re.finditer(rf"[?&#;]{LINK_PARAMETER}=([\w\s>-]*)", text, re.ASCII):
        joined = re.sub(r"[\s>]", "", found[1])
        # The compressed data knows its own end, so words after it can be cut off.
        unpacker = zlib.decompressobj()
        packed = base64.urlsafe_b64decode((joined + "AAA")[: (len(joined) + 3) // 4 * 4])
        with suppress(zlib.error):
            unpacker.decompress(packed, _MAX_UNPACKED_LINK)
        whole = packed[: len(packed) - len(unpacker.unused_data)]
        values.append(base64.urlsafe_b64encode(whole).decode().rstrip("="))
    return list(dict.fromkeys(values))


def from_link(parameter: str) -> Scene:
    """Read the value of a link's `scene` parameter."""
    unpacker = zlib.decompressobj()
    try:
        content = unpacker.decompress(
            base64.urlsafe_b64decode(parameter + "=="), _MAX_UNPACKED_LINK
        )
    except (ValueError, zlib.error):
        content = b""
    if not content or not unpacker.eof:
        raise ValueError(
            "This link is damaged, perhaps cut short when it was sent. Copy the whole link, or ask "
            "for the scene as a file."
        )
    return from_json(content, "link")

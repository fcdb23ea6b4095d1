"""Turn bytes into text with plain line ends."""

import re

_CONTROL = re.compile(r"[\x01-\x08\x0e-\x1a\x1c-\x1f]")
_SAMPLE = 65_536


def decode(content: bytes | str, encoding: str | None) -> tuple[str, list[str]]:
    """Return the text of a file, and a note that names its encoding unless that is UTF-8."""
    from bs4.dammit import UnicodeDammit

    notes = []
    if isinstance(content, str) or not content:
        text = str(content or "")
    elif encoding is None:
        found = UnicodeDammit(content, user_encodings=["utf-8", "cp1252"])
        text, used = found.unicode_markup or "", found.original_encoding
        if used != "utf-8":
            notes.append(f"The text was read as {used}. If letters look wrong, name the encoding.")
    else:
        try:
            text = content.decode(encoding)
        except LookupError:
            raise ValueError(
                f"There is no encoding {encoding!r}. Name one such as 'utf-8' or 'cp1252'."
            ) from None
        except UnicodeError:
            raise ValueError(
                f"The file is not valid {encoding}. Save it as UTF-8, or name its encoding."
            ) from None
    # Old programs pad the end.
    text = text.encode(errors="replace").decode().rstrip("\0\x1a")
    head = text[:_SAMPLE]
    if len(_CONTROL.findall(head)) > 2 + len(head) / 200 or ("\0" in text and "\0\0\0\0" in text):
        raise ValueError(
            "The file is not text, nor in a format that is known here. Export it as CSV, or name "
            "its encoding."
        )
    # Joined files have a byte-order mark in the middle.
    for invisible in "\0\ufeff\u200b":
        text = text.replace(invisible, "")
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text, notes

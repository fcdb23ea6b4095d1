"""Turn bytes into text with plain line ends."""

import codecs
import re
import unicodedata

import charset_normalizer

# UTF-32 comes first because its little-endian mark begins with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_CODE_PAGES = [f"cp{page}" for page in (*range(1250, 1259), 874, 932, 936, 949, 950)]
_SAMPLE = 65_536
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")


def decode(content: bytes | str, encoding: str | None) -> tuple[str, list[str]]:
    """Return the text of a file, and a note if its encoding had to be guessed."""
    notes = []
    if isinstance(content, str):
        text = content.encode(errors="replace").decode()
    else:
        if encoding is None:
            encoding = _unicode_encoding(content)
        if encoding is None:
            encoding = _code_page(content)
            notes.append(f"The text is not UTF-8 and was read as {encoding}.")
        try:
            text = content.decode(encoding, errors="replace" if notes else "strict")
            text.encode()
        except LookupError:
            raise ValueError(
                f"There is no encoding {encoding!r}. Name one such as 'utf-8' or 'cp1252'."
            ) from None
        except UnicodeError:
            raise ValueError(
                f"The file is not valid {encoding}. Save it as UTF-8, or name its encoding."
            ) from None
    # Joined files have a byte-order mark in the middle; old programs pad the end.
    text = text.replace("\ufeff", "").replace("\u200b", "").rstrip("\x00\x1a")
    head = text[:_SAMPLE]
    if len(_CONTROL.findall(head)) > 2 + len(head) / 200 or "\0\0\0" in text:
        raise ValueError(
            "The file is not text, Excel, MATLAB, NumPy or Parquet data. Export it as CSV."
        )
    text = text.replace("\0", " ").replace("\x1f", " ")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n"), notes


def _unicode_encoding(content: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if content.startswith(mark):
            return encoding
    # Digits and delimiters in UTF-16 have a zero for every other byte.
    even, odd = content[:_SAMPLE:2], content[1:_SAMPLE:2]
    for high, low, encoding in (odd, even, "utf-16-le"), (even, odd, "utf-16-be"):
        if high.count(0) > len(high) / 3 and low.count(0) < len(low) / 10:
            return encoding
    try:
        content.decode()
    except UnicodeError:
        return None
    return "utf-8"


def _code_page(content: bytes) -> str:
    """Guess from the words alone: the digits around them say nothing about the language."""
    start = re.search(rb"[\x80-\xff]", content)
    begin = max(start.start() - 100, 0) if start else 0
    words = re.findall(rb"[\x40-\xff]+", content[begin : begin + _SAMPLE])
    sample = b" ".join(dict.fromkeys(word for word in words if not word.isascii()))
    if _looks_western(sample.decode("cp1252", errors="replace")):
        return "cp1252"
    match = charset_normalizer.from_bytes(sample, cp_isolation=_CODE_PAGES).best()
    return match.encoding if match else "cp1252"


def _looks_western(text: str) -> bool:
    """A few accents are too little for a statistical detector, and most often mean cp1252."""
    if re.search(r"\ufffd|[^\x00-\x7f]{4}|[a-z][³¹¿¥£¾][a-z]", text):
        return False
    letters = [char for char in text if unicodedata.category(char).startswith("L")]
    return len(letters) < 6 or sum(char.isascii() for char in letters) >= len(letters) / 3

"""How numbers and symbols are written in sentences, and read from what a user types."""

import math
import re

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def subscripted(symbol: str, k: int) -> str:
    """Write S₁₂ for ("S", 12)."""
    return symbol + str(k).translate(_SUBSCRIPTS)


def counted(n: int, noun: str) -> str:
    """Write "1 positive" or "1,200 positives"."""
    return f"{n:,} {noun}{'' if n == 1 else 's'}"


def linked(text: str, group: str) -> str:
    """Mark a count in a sentence, so that a click on it lights up a group of points.

    The marks are control characters, so that no ordinary text is taken for one.
    """
    return f"\x02{group}\x03{text}\x04"


def unlinked(sentence: str) -> str:
    """A sentence without those marks."""
    return re.sub("\x02[^\x03]*\x03|\x04", "", sentence)


def shortened(name: str, length: int = 26) -> str:
    """Cut a name that is too long for an axis."""
    return name if len(name) <= length else name[: length - 1] + "…"


def short(value: float) -> str:
    """Write a number to three significant digits, or whole if it has more before the point."""
    return f"{value:,.0f}" if 999.5 <= abs(value) < 1e7 else f"{value:.3g}"


def as_precision(value: float) -> str:
    """Two decimals, unless those would call a ranking perfect that is not."""
    return f"{min(value, 0.999):.3f}" if 0.995 <= value < 1 - 1e-12 else f"{value:.2f}"


def percent(share: float) -> str:
    """A share, such that only all of the load is 100% and only none of it 0%."""
    return f"{share if share in (0, 1) else min(max(share, 0.01), 0.99):.0%}"


def hundredths(value: float) -> int:
    """A value as it is written with two decimals, times 100."""
    return round(100 * float(f"{value:.2f}"))


def typed_number(text: str) -> float:
    """Read a number with a decimal point or a decimal comma. An empty text is NaN."""
    text = text.strip().replace("−", "-")
    if re.fullmatch(r"[+-]?[1-9]\d{0,2},\d{3}", text):
        plain = text.replace(",", "")
        raise ValueError(
            f"“{text}” may mean two numbers: write {plain} or {text.replace(',', '.')}."
        )
    try:
        return float(text.replace(",", ".")) if text else math.nan
    except ValueError:
        raise ValueError(f"“{text}” is not a number: write it like 1.7 or 3e-2.") from None

"""How numbers and symbols are written in sentences."""

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def subscripted(symbol: str, k: int) -> str:
    """Write S₁₂ for ("S", 12)."""
    return symbol + str(k).translate(_SUBSCRIPTS)


def counted(n: int, noun: str) -> str:
    """Write "1 positive" or "1,200 positives"."""
    return f"{n:,} {noun}{'' if n == 1 else 's'}"


def shortened(name: str, length: int = 26) -> str:
    """Cut a name that is too long for an axis."""
    return name if len(name) <= length else name[: length - 1] + "…"


def short(value: float) -> str:
    """Write a number to three significant digits, or whole if it has more before the point."""
    return f"{value:,.0f}" if 999.5 <= abs(value) < 1e7 else f"{value:.3g}"

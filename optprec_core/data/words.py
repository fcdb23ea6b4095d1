"""Messages as features: 1 or 0 for each of the words that best tell the classes apart."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

import numpy as np

from ..arrays import Bools, Floats

N_WORDS = 80
"""More words make each stage slower, and hardly better."""
# Thai, Lao, Tibetan, Myanmar, Khmer, Japanese and Chinese put no space between words.
_UNSPACED = "\u0e00-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff"


@cache
def _word() -> re.Pattern[str]:
    """A run of unspaced characters, or else a word. Python's \\w lacks the vowel marks of Hindi."""
    marks = "".join(c for c in map(chr, range(0x300, 0x2000)) if unicodedata.category(c)[0] == "M")
    return re.compile(f"([{_UNSPACED}]+)|(?:[^\\W_{_UNSPACED}][{marks}]*)+")


def _spans(text: str) -> Iterator[tuple[int, int]]:
    for found in _word().finditer(text):
        start, end = found.span()
        if found[1] and end - start > 2:
            yield from ((i, i + 2) for i in range(start, end - 1))
        else:
            yield start, end


def words_in(text: str) -> list[str]:
    """Split a text into words in lower case. Without spaces, each pair of characters is a word.

    Stored scenes name their words, so this must go on finding the same ones.

    Examples
    --------
    >>> words_in("Café: 2 for £5!"), words_in("免费领取")
    (['café', '2', 'for', '5'], ['免费', '费领', '领取'])
    """
    if text.isascii():
        return re.findall("[a-z0-9]+", text.lower())
    text = unicodedata.normalize("NFKC", text)
    return [text[start:end].lower() for start, end in _spans(text)]


def telling_words(messages: Sequence[list[str]], y: Bools) -> tuple[str, ...]:
    """Choose the words of these messages by their χ² against the labels, the most telling first."""
    try:
        from sklearn.feature_extraction.text import CountVectorizer
        from sklearn.feature_selection import chi2
    except ModuleNotFoundError:
        raise ValueError(
            "Choosing the words of a text needs scikit-learn, which a course site lacks. Do this "
            "in the app or a notebook."
        ) from None
    if not any(messages) or y.all() or not y.any():
        return ()
    vectoriser = CountVectorizer(analyzer=list, binary=True)
    counts = vectoriser.fit_transform(messages)
    best = np.argsort(-chi2(counts, y)[0].round(9), kind="stable")[:N_WORDS]
    return tuple(vectoriser.get_feature_names_out()[best].tolist())


def presence(messages: Sequence[Iterable[str]], words: Sequence[str]) -> Floats:
    """A row for each message, with 1 for each of these words that it holds."""
    columns, X = {word: j for j, word in enumerate(words)}, np.zeros((len(messages), len(words)))
    cells = [(i, columns[w]) for i, each in enumerate(messages) for w in each if w in columns]
    X[tuple(np.reshape(cells, (-1, 2)).astype(int).T)] = 1
    return X


def marked(text: str, values: dict[str, float]) -> list[tuple[str, float]]:
    """Cut a text into pieces, each with the value of the word that it is, or 0."""
    text = unicodedata.normalize("NFKC", text)
    by_character = np.zeros(len(text))
    for start, end in _spans(text):
        by_character[start:end] += values.get(text[start:end].lower(), 0)
    starts = np.flatnonzero(np.diff(by_character, prepend=np.nan)).tolist()
    ends = [*starts[1:], len(text)]
    return [(text[a:b], float(by_character[a])) for a, b in zip(starts, ends, strict=False)]

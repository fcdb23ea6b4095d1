"""Made-up messages, in which some words give a positive away."""

import csv
import io

import numpy as np

HOSTILE = '=1+1 <img src=x onerror="alert(1)"> ![](http://host/x) </script> %{x} """ prize'
PLAIN = [
    "see",
    "you",
    "at",
    "home",
    "later",
    "today",
    "bring",
    "the",
    "keys",
    "please",
    "thanks",
    "café",
    "where",
    "are",
    "we",
    "going",
]
TELLING = ["prize", "free", "claim", "winner"]


def messages(n=240, seed=0):
    """Their texts and labels. The first is a positive that holds markup of every kind."""
    rng, y = np.random.default_rng(seed), np.arange(n) % 4 == 0
    texts = []
    for i, positive in enumerate(y):
        words = [*rng.choice(PLAIN, 5), f"code{i % 89}"]
        words += [word for word in TELLING if rng.random() < (0.5 if positive else 0.06)]
        texts.append(" ".join(rng.permutation(words)).capitalize() + ", ok?")
    return [HOSTILE, *texts[1:]], y


def as_csv(columns, delimiter=","):
    writer = csv.writer(file := io.StringIO(), delimiter=delimiter)
    writer.writerows([list(columns), *zip(*columns.values(), strict=True)])
    return file.getvalue().encode()


def message_file(n=240, **more):
    texts, y = messages(n)
    return as_csv({"text": texts, "kind": np.where(y, "spam", "ham"), **more})

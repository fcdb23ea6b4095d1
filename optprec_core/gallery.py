"""Small seeded datasets, each of which shows one thing about the cascade."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from .arrays import Floats
from .data.bundled import bundled_arrays
from .data.dataset import Dataset
from .data.digits import PLURALS, digit_sample

# From (generator, positives, negatives, noise) to the positives' and the negatives' points.
Shape = Callable[[Generator, int, int, float], tuple[Floats, Floats]]


@dataclass(frozen=True)
class Example:
    """A family of 2-D datasets, and its default member. `watch` describes that member."""

    title: str
    watch: str
    shape: Shape | None
    size: int = 200
    positive_share: float = 0.2
    seed: int = 0
    max_size: int = 20_000
    feature_names: tuple[str, str] = ("x₁", "x₂")
    class_names: tuple[str, str] = ("negative", "positive")
    credit: str = ""

    def sample(
        self,
        size: int | None = None,
        positive_share: float | None = None,
        noise: float = 1.0,
        draw: int = 0,
    ) -> Dataset:
        """Make a dataset. `noise` is 1 for the usual spread, and `draw` numbers the sample."""
        size = size or self.size
        p = min(max(round(size * (positive_share or self.positive_share)), 2), size - 2)
        return self._drawn(np.random.default_rng([self.seed, draw]), p, size - p, noise)

    def _drawn(self, rng: Generator, p: int, n: int, noise: float) -> Dataset:
        assert self.shape
        positives, negatives = self.shape(rng, p, n, noise)
        # Short numbers read well in a table, and make short links.
        X = np.vstack([positives, negatives]).round(3) + 0.0
        rows = np.arange(len(X))
        return Dataset(X, rows < len(positives), self.feature_names, rows + 1, (), self.class_names)


@dataclass(frozen=True)
class DigitsExample(Example):
    """Real pictures. With `pixels` it has 64 features in place of two."""

    digit: int = 8
    pixels: bool = False

    def _drawn(self, rng: Generator, p: int, n: int, noise: float) -> Dataset:
        return digit_sample(rng, p, n, noise, self.digit, self.pixels)

    def of(self, digit: int, pixels: bool) -> "DigitsExample":
        """The same for another digit."""
        return replace(self, title=f"Find the {PLURALS[digit]}", digit=digit, pixels=pixels)


def _blob(rng: Generator, n: int, centre: ArrayLike, spread: ArrayLike) -> Floats:
    return np.asarray(centre) + np.asarray(spread) * rng.normal(size=(n, 2))


def _disc(rng: Generator, n: int, centre: ArrayLike, radius: float) -> Floats:
    return np.asarray(centre) + radius * np.sqrt(rng.random((n, 1))) * _arc(rng, n, 2 * np.pi)


def _arc(rng: Generator, n: int, length: float) -> Floats:
    angle = rng.uniform(0, length, n)
    return np.column_stack([np.cos(angle), np.sin(angle)])


def _overlap(rng: Generator, p: int, n: int, noise: float) -> tuple[Floats, Floats]:
    return _blob(rng, p, (2.4, 0), (0.7 * noise, noise)), _blob(rng, n, (-0.4, 0), noise)


def _touching(rng: Generator, p: int, n: int, noise: float) -> tuple[Floats, Floats]:
    positives = _blob(rng, p, (2.3, 0), (0.8 * noise, noise))
    return positives, _blob(rng, n, (-0.6, 0), (0.75 * noise, noise))


def _separable(rng: Generator, p: int, n: int, noise: float) -> tuple[Floats, Floats]:
    return _disc(rng, p, (2, 1.2), 1.1 * noise), _disc(rng, n, (-1, -0.5), 1.7 * noise)


def _stray(rng: Generator, p: int, n: int, noise: float) -> tuple[Floats, Floats]:
    positives, negatives = _separable(rng, p, n, noise)
    negatives[0] = (2.2, 1.4)
    return positives, negatives


def _needle(rng: Generator, p: int, n: int, noise: float) -> tuple[Floats, Floats]:
    return _blob(rng, p, (1.5, 1.1), 0.55 * noise), _blob(rng, n, (0, 0), 1)


def _two_clusters(rng: Generator, p: int, n: int, noise: float) -> tuple[Floats, Floats]:
    first = _blob(rng, p - p // 2, (2.6, 0.2), 0.45 * noise)
    second = _blob(rng, p // 2, (-0.6, 2.6), 0.45 * noise)
    return np.vstack([first, second]), _blob(rng, n, (0, 0), 0.85 * noise)


def _detour(rng: Generator, p: int, n: int, noise: float) -> tuple[Floats, Floats]:
    """Two groups of positives, one held back by a lone negative and one by a knot of them."""
    top, right = p // 6, p * 3 // 10
    groups = ((top, (0, 3.2)), (p - top - right, (-2, 1.3)), (right, (2, 1.2)))
    positives = np.vstack([_blob(rng, size, centre, 0.35 * noise) for size, centre in groups])
    n_knot = min(7, n // 2)
    knot = _blob(rng, n_knot, (1.4, 2.2), 0.13 * noise)
    cloud = _blob(rng, n - n_knot - 1, (0, -1.2), (1.5 * noise, 0.55 * noise))
    return positives, np.vstack([(-3.2, 2.0), knot, cloud])


def _moons(rng: Generator, p: int, n: int, noise: float) -> tuple[Floats, Floats]:
    lower = np.array([1, 0.5]) - _arc(rng, p, np.pi)
    return _blob(rng, p, lower, 0.1 * noise), _blob(rng, n, _arc(rng, n, np.pi), 0.1 * noise)


def _ring(rng: Generator, p: int, n: int, noise: float) -> tuple[Floats, Floats]:
    ring = 2 * _arc(rng, n, 2 * np.pi)
    return _blob(rng, p, (0, 0), 0.4 * noise), _blob(rng, n, ring, 0.2 * noise)


def _six(rng: Generator, p: int, n: int, noise: float) -> tuple[Floats, Floats]:
    """Both features have mean 3 and standard deviation 2, so they can be standardised by hand."""
    return np.array([[4.0, 1], [6, 3], [3, 4]]), np.array([[4.0, 4], [0, 0], [1, 6]])


def _corner(rng: Generator, p: int, n: int, noise: float) -> tuple[Floats, Floats]:
    right = _blob(rng, p // 2, (2.4, -0.8), (0.3 * noise, 0.8 * noise))
    above = _blob(rng, p - p // 2, (-0.8, 2.4), (0.8 * noise, 0.3 * noise))
    return np.vstack([right, above]), rng.uniform(-2, 1.5, (n, 2))


def _scattered(rng: Generator, p: int, n: int, noise: float) -> tuple[Floats, Floats]:
    positives = _blob(rng, p, (0, 0.7), (1.6, 0.2 * noise))
    negatives = _blob(rng, n, (-0.8, 0), (1.6, 0.2 * noise))
    negatives[: n // 8] = rng.uniform(-4, 4, (n // 8, 2)) * [1, 0.8]
    return positives, negatives


def _breast_cancer(rng: Generator, p: int, n: int, noise: float) -> tuple[Floats, Floats]:
    """Draw real patients, as many as there are. Noise above 1 blurs the measurements."""
    arrays = bundled_arrays("load_breast_cancer")
    X, benign = arrays["data"], arrays["target"]
    X = _blob(rng, len(X), X[:, :2], max(noise - 1, 0) * X[:, :2].std(axis=0))
    return rng.permutation(X[benign == 0])[:p], rng.permutation(X[benign == 1])[:n]


GALLERY = {
    "touching": Example(
        "Touching clouds",
        "The clouds touch, so no line can separate them.",
        _touching,
        size=160,
        positive_share=0.25,
        seed=2984,
    ),
    "six": Example(
        "Six points, for the blackboard",
        "Each feature has mean 3 and standard deviation 2.",
        _six,
        size=6,
        positive_share=0.5,
        max_size=6,
    ),
    "overlap": Example(
        "Overlapping clouds",
        "The clouds overlap, so no line can separate them.",
        _overlap,
        size=160,
        positive_share=0.25,
        seed=6864,
    ),
    "separable": Example(
        "Separable",
        "One line can separate these classes.",
        _separable,
    ),
    "stray": Example(
        "One stray negative",
        "One negative lies among the positives.",
        _stray,
    ),
    "needle": Example(
        "Needle in a haystack",
        "The positives' mean lies among the negatives, where the paper's program collapses.",
        _needle,
        size=600,
        positive_share=0.05,
        seed=2,
    ),
    "clusters": Example(
        "Two clusters of positives",
        "The positives lie in two clusters, on different sides of the negatives.",
        _two_clusters,
    ),
    "detour": Example(
        "Greedy goes wrong",
        "Is the negative that greedy picks the best one to remove? Click another, and see.",
        _detour,
        size=80,
        positive_share=0.4,
    ),
    "moons": Example(
        "Moons",
        "The tip of each moon lies inside the other.",
        _moons,
        positive_share=0.3,
    ),
    "ring": Example(
        "Ring",
        "Negatives surround the positives, so no line isolates any. The RBF kernel can.",
        _ring,
        size=300,
    ),
    "cancer": Example(
        "Breast cancer (real)",
        "The positives are malignant tumours.",
        _breast_cancer,
        size=400,
        max_size=569,
        feature_names=("mean radius", "mean texture"),
        class_names=("benign", "malignant"),
        credit="Data by Wolberg, Street and Mangasarian.",
    ),
    "eights": DigitsExample(
        "Find the eights",
        "Each point is a handwritten digit.",
        None,
        size=400,
        positive_share=0.15,
        max_size=1198,
        credit="Data by E. Alpaydin and C. Kaynak, as bundled with scikit-learn.",
    ),
    "wins": Example(
        "When it beats every line",
        "The stages go round the corner, and no line can.",
        _corner,
        size=400,
        positive_share=0.25,
    ),
    "draws": Example(
        "When one line will do",
        "Two round clouds need no cascade.",
        _overlap,
        size=1000,
        positive_share=0.25,
    ),
    "fails": Example(
        "When it fails",
        "Stray negatives decide each line, and outnumber the stages.",
        _scattered,
        size=1000,
        positive_share=0.15,
        seed=5,
    ),
}

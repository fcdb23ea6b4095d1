"""The sidebar's choice of data: the gallery, an empty canvas, or the user's own."""

from ...explorer import Explorer
from .controls import draw_group, drawer
from .upload import upload_controls


def data_controls(explorer: Explorer) -> None:
    """Offer every source of points. Any page may show this."""
    draw_group(explorer, "dataset")
    drawer(explorer, "sample", "Size, imbalance, noise")
    upload_controls(explorer.workspace)

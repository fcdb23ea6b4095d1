"""The objects' pictures or texts, as the player shows them."""

import numpy as np

from optprec_core.data.dataset import Dataset
from optprec_ui.notation import shortened
from optprec_ui.session.contract import Faces

# The card has a whole message. All others share this many characters.
_CHARACTERS, _SHORTEST, _LONGEST = 2_000_000, 20, 160


def faces_of(data: Dataset) -> Faces | None:
    """A point that was drawn by hand has no face."""
    if data.faces is None:
        return None
    if data.text_name:
        length = int(np.clip(_CHARACTERS // max(len(data), 1), _SHORTEST, _LONGEST))
        return {
            "ids": data.row_ids,
            "texts": [shortened(" ".join(t.split()), length) for t in data.faces],
        }
    height, width = data.faces.shape[1:3]
    rows = data.faces.any(axis=tuple(range(1, data.faces.ndim)))
    return {"ids": data.row_ids[rows], "pixels": data.faces[rows].ravel(), "size": (width, height)}

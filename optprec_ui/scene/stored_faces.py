"""The pictures or texts of a scene's points, in its stored form."""

from dataclasses import replace
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from optprec_core.data.bundled import digit_pictures
from optprec_core.data.dataset import Dataset
from optprec_core.data.pictures import check_picture_shape
from optprec_core.limits import MAX_COLUMNS, MAX_ROWS

from ..limits import MAX_SAVED_CELLS

_Side = Annotated[int, Meta(ge=1)]


class Texts(Struct, tag="texts", tag_field="kind", forbid_unknown_fields=True):
    """The words' columns are not stored, since they follow from these."""

    column: Annotated[str, Meta(min_length=1)]
    texts: Annotated[list[str], Meta(max_length=MAX_ROWS)]
    words: Annotated[tuple[str, ...], Meta(max_length=MAX_COLUMNS)]


class Pictures(Struct, tag="pictures", tag_field="kind", forbid_unknown_fields=True):
    shape: Annotated[tuple[_Side, ...], Meta(max_length=3)]
    pixels: bytes


class Digits(Struct, tag="digits", tag_field="kind", forbid_unknown_fields=True):
    """Places among scikit-learn's digits, or −1 for no picture. They keep a link short."""

    rows: Annotated[list[Annotated[int, Meta(ge=-1, lt=1797)]], Meta(max_length=10**5)]


StoredFaces = Texts | Pictures | Digits


def stored_faces(data: Dataset, of_digits: bool) -> StoredFaces | None:
    if data.faces is None:
        return None
    if data.text_name:
        return Texts(data.text_name, data.faces.tolist(), data.words)
    if of_digits:
        places = {picture.tobytes(): i for i, picture in enumerate(digit_pictures())}
        rows = [places.get(picture.tobytes(), -1) for picture in data.faces]
        if not data.faces[np.array(rows, int) < 0].any():
            return Digits(rows)
    return Pictures(data.faces.shape[1:], data.faces.tobytes())


def with_faces(data: Dataset, stored: StoredFaces) -> Dataset:
    """Raise a ValueError unless there is one for each point."""
    if isinstance(stored, Texts):
        faces = np.array(stored.texts, object)
    elif isinstance(stored, Digits):
        faces = np.concatenate([digit_pictures(), np.zeros((1, 8, 8), np.uint8)])[stored.rows]
    else:
        check_picture_shape((len(data), *stored.shape))
        faces = np.frombuffer(stored.pixels, np.uint8).reshape(-1, *stored.shape)
    if len(faces) != len(data):
        raise ValueError("its faces and its points differ in number")
    if not isinstance(stored, Texts):
        return replace(data, faces=faces)
    if len(data) * len(stored.words) > MAX_SAVED_CELLS:
        raise ValueError(f"its words take more than {MAX_SAVED_CELLS:,} numbers")
    return replace(data, faces=faces, text_name=stored.column).with_words(stored.words)

"""Help in checking the numbers of a sentence."""

import re


def without_names(sentence, data):
    """Check what points are called beside their ids, and leave that out."""
    for point, name in re.findall(r"(\d+) \(“(.*?)”\)", sentence):
        assert data.ids[data.row_ids == int(point)] == [name]
    return re.sub(r"(?<=\d) \(“.*?”\)", "", sentence)

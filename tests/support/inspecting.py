"""Works an explorer's inspector without a browser."""

import base64
import re
from itertools import chain

import numpy as np

from optprec_ui.notation import unlinked

COUNT = re.compile("\x02([^\x03]*)\x03([\\d,]+)[^\x04]*\x04")


def inspected(explorer, tab=None, point=None):
    """Open a tab or a card, and return what the browser is told."""
    explorer.apply([{"type": "inspect", "tab": tab, "point": point}])
    return explorer.view().live["inspector"]


def use(explorer, key, *values):
    explorer.apply([{"type": "use", "key": key, "values": list(values)}])
    return explorer.view().live["inspector"]


def flat(blocks):
    for block in blocks:
        yield from flat(chain(*block["parts"])) if "parts" in block else [block]


def marked_text(blocks):
    return " ".join(block.get("text") or block.get("remark", "") for block in flat(blocks))


def text_of(blocks):
    return unlinked(marked_text(blocks))


def table_of(blocks, name):
    table = next(block for block in flat(blocks) if block.get("name") == name)
    return {column["name"]: column["values"] for column in table["columns"]}


def unpacked(array):
    return np.frombuffer(base64.b64decode(array["$array"]), "<" + array["kind"])


def lit_by(explorer, sentence):
    """Click each count of a sentence. Returns the ids that light up, a set for each."""
    sets = []
    for group, number in COUNT.findall(sentence):
        explorer.apply([{"type": "light", "group": group}])
        sets.append(set(unpacked(explorer.view().live["inspector"]["lit"]["ids"]).tolist()))
        assert len(sets[-1]) == int(number.replace(",", "")), (group, unlinked(sentence))
    return sets

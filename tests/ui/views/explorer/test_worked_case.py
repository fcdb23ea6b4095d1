"""The case in docs/your-model.md, followed step by step. It quotes the page."""

import re

from optprec_core import read_dataset
from optprec_ui.scene.model import scene_of
from optprec_ui.views.explorer import Explorer
from tests.support import harness
from tests.support.inspecting import inspected, table_of, text_of, use


def test_every_quotation_is_what_the_page_says(public_data):
    manual = (harness.ROOT / "docs" / "your-model.md").read_text("utf-8")
    case = manual.partition("## Debug a run")[2].partition("\n## ")[0]
    quotations = [
        re.sub(r"\n> ", " ", each) for each in re.findall(r"^ *> (.+(?:\n> .+)*)", case, re.M)
    ]

    explorer = Explorer(scene_of(read_dataset(public_data / "retrieval/mammography.csv"), "", ""))
    explorer.apply([{"type": "judge", "heldOut": True}])
    lost = inspected(explorer, "Lost precision")["blocks"]
    card = inspected(explorer, point=table_of(lost, "False alarms")["id"][0])["card"]
    explorer.apply(
        [{"type": "set", "name": n, "value": v} for n, v in (("pin", True), ("C", 0.01))]
    )
    verdict = explorer.view().film["contest"]
    explorer.apply([{"type": "check"}])
    explorer.view()
    two_runs = use(explorer, "Try every C")["blocks"]

    said = " ".join([*map(text_of, (lost, card, two_runs)), verdict["text"]])
    assert len(quotations) == 6
    assert [each for each in quotations if each not in said] == []
    assert "{} against {}".format(*verdict["table"][1][1:]) in case
    leading = next(block for block in card if block["kind"] == "spreads")["rows"][:2]
    assert "{} and {} did".format(*(each["name"] for each in leading)) in case

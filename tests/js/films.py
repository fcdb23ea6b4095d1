"""Prints figures as Python packs them, with what the Python twin of timeline.js makes of them."""

import json
from dataclasses import replace

from optprec_core.data.bundled import load_bundled
from optprec_ui.figures.timeline import BEATS, packed
from optprec_ui.scene.model import gallery_scene, scene_of
from optprec_ui.views.explorer import Explorer
from optprec_ui.views.explorer.overlays import OVERLAYS
from tests.support.stills import at

if __name__ == "__main__":
    cases = []
    for scene in (gallery_scene(), scene_of(load_bundled("Iris: versicolor"), "Iris", "")):
        settings = replace(scene.settings, max_stages=5)
        shown = replace(scene, overlays=frozenset(OVERLAYS), settings=settings)
        for name, plot in Explorer(shown).view().film["plots"].items():
            stills = [
                [at(plot["figure"], time, side) for side in (0, 1)] for time in range(6 * BEATS)
            ]
            cases.append(
                {"name": f"{scene.title}: {name}", "figure": plot["figure"], "stills": stills}
            )
    print(json.dumps(packed(cases)))

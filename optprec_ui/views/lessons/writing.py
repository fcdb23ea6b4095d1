"""Writes the step that shows what the explorer does now, so that nobody writes a block by hand."""

from dataclasses import asdict
from typing import Any, NamedTuple

import numpy as np

from optprec_core.explain.quantities import GROUPS
from optprec_core.gallery import GALLERY
from optprec_ui.scene.model import Scene, default_recipe

from ..explorer import Explorer, View
from .block import FENCE, RECIPE, TAB_MODES, WHY_MODES, Block, in_toml, scene_in
from .files import among
from .model import LAST, step_code
from .numbers import SIDES

_MOST_SAMPLES, _MOST_IDS = 100, 30


class StepText(NamedTuple):
    """A section of a lesson, and the name of the scene file that it needs beside it, if any."""

    text: str
    file: str


def step_text(explorer: Explorer, view: View) -> StepText:
    scene, (why_tab, turn) = explorer.scene_to_save(), explorer.why
    lit = explorer.inspector.lit_ids if view.live["inspector"]["lit"] else []
    values, file = _from_gallery(scene), ""
    if values is None:
        file = f"scene-{step_code('', None, scene)[:6]}.json"
        values = {"scene": file}
    live, last = view.live, len(view.run.stages) - 1 if view.run else 0
    if not scene.challenge:
        if (stage := min(scene.stage, last)) or scene.opening.stage or file:
            values["stage"] = "last" if scene.stage == LAST else stage
        if held_out := bool(scene.judge_held_out and view.run and view.run.standings(1)):
            values["side"] = SIDES[1]
        elif scene.judge_held_out or scene.points.training.is_wide:
            values["side"] = SIDES[0]
        modes = [name for name, tab in TAB_MODES.items() if tab == live["inspector"]["tab"]]
        modes += ["choices"] * live["mapOpen"]
        modes += [
            name
            for name, tab in WHY_MODES.items()
            if tab == why_tab and live["why"] and not held_out
        ]
        if modes:
            values["mode"] = modes[0]
        if turn and values.get("mode") == "why":
            values["turn"] = turn
        group, *place = (live["inspector"]["lit"] or {"group": ""})["group"].split(" ")
        if group in GROUPS and place[:2] == [str(stage), str(int(held_out))]:
            values["light"] = group
        elif 0 < len(lit) <= _MOST_IDS:
            values["light"] = lit
    block = "".join(f"{key} = {in_toml(value)}\n" for key, value in values.items())
    return StepText(f"## A title\n\nYour words.\n\n```{FENCE}\n{block}```\n", file)


def _from_gallery(scene: Scene) -> dict[str, Any] | None:
    """The keys that make this scene from an example, if there are such."""
    recipe, X = scene.recipe, scene.points.data.X
    if not recipe or recipe.example not in GALLERY:
        return None
    if (
        scene.challenge
        or scene.pinned
        or scene.cut
        or scene.stop_after
        or scene.chosen_axes != (None, None)
    ):
        return None
    usual = default_recipe(recipe.example)
    values: dict[str, Any] = {"example": recipe.example}
    values |= {key: v for key in RECIPE if (v := getattr(recipe, key)) != getattr(usual, key)}
    samples = (
        recipe.source.sample(recipe.size, recipe.positive_share, recipe.noise, draw).X
        for draw in range(_MOST_SAMPLES)
    )
    if (
        draw := next((n for n, each in enumerate(samples) if np.array_equal(each, X)), None)
    ) is None:
        return None
    values |= {"sample": draw} if draw else {}

    def made() -> Scene:
        return scene_in(Block(values, dict.fromkeys(["", *values], 0)), None, among({}))

    base = made()
    if base.points != scene.points:
        values["held_out"] = scene.held_out_share
    settings = asdict(base.settings)
    values |= {key: v for key, v in asdict(scene.settings).items() if v != settings[key]}
    if scene.forced:
        values["remove"] = list(scene.forced)
    if (overlays := scene.overlays - {"why"}) != base.overlays:
        values["overlays"] = sorted(overlays)
    return values if made().points == scene.points else None

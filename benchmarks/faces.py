"""A step of the explorer with 2,000 faces, beside the same points without them."""

import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np

from optprec_ui.scene.model import Points, Recipe, Scene, gallery_scene, scene_of
from tests.support import harness

from .page import in_turns, showing, step_time


def with_and_without() -> dict[str, list[Scene]]:
    rng, plain = np.random.default_rng(0), gallery_scene(Recipe("overlap", 2000, 0.25))
    data, held_out = plain.points.data, plain.points.held_out
    pictured = replace(data, faces=rng.integers(1, 256, (2000, 28, 28), np.uint8))
    words = rng.integers(300, size=(2000, 15)) + 30 * data.y[:, None]
    texts = np.array([" ".join(f"w{word}" for word in row) for row in words], object)
    told = scene_of(replace(data, faces=texts, text_name="text"), "Texts", "")
    told = replace(told, overlays=frozenset())
    silent = replace(told.points.data, faces=None, text_name="", words=())
    return {
        "Pictures of 28 × 28": [replace(plain, points=Points(pictured, held_out)), plain],
        "Texts": [told, replace(told, points=Points(silent, told.points.held_out))],
    }


def main() -> None:
    print("| 2,000 faces | A step | Without faces | Ratio |\n|---|---|---|---|")
    with (
        tempfile.TemporaryDirectory() as folder,
        harness.chromium() as browser,
        harness.serving(log := Path(folder, "log")) as server,
    ):
        for name, scenes in with_and_without().items():
            tabs = [showing(browser, server.address, scene, log) for scene in scenes]
            tabs[0][0].locator(".op-face").first.wait_for()
            on, off = in_turns(*((step_time, *tab) for tab in tabs))
            print(f"| {name} | {on:.0f} ms | {off:.0f} ms | {on / off:.2f} |", flush=True)
            for page, _ in tabs:
                page.close()


if __name__ == "__main__":
    main()

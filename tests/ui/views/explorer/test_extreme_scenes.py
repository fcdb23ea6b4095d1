"""Every page opens on any finite numbers."""

import json

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from optprec_core.data.dataset import Dataset
from optprec_ui.scene.model import gallery_scene, scene_of
from optprec_ui.scene.storage import from_json, to_json
from optprec_ui.views.explorer import Explorer
from optprec_ui.views.explorer.overlays import OVERLAYS
from tests.support.harness import ROOT

LARGEST = float(np.finfo(float).max)


def with_cells(*cells, d=2):
    y = np.arange(40) % 3 == 0
    X = np.random.default_rng(0).normal(size=(40, d)) + y[:, None]
    X[: len(cells), 0] = cells
    return scene_of(Dataset(X, y, tuple("abc"[:d]), np.arange(1, 41)), "Far", "")


def stored(scene, **changes):
    return from_json(json.dumps(json.loads(to_json(scene)) | {"overlays": [*OVERLAYS]} | changes))


SCENES = {
    "one cell": lambda: stored(with_cells(LARGEST)),
    "both ends": lambda: stored(with_cells(LARGEST, -LARGEST, LARGEST, LARGEST, 0, 0, 0, 1e300)),
    "held out": lambda: stored(with_cells(0, 0, 0, 0, LARGEST, 0, 0, 0, 0, LARGEST)),
    "three features": lambda: stored(with_cells(0, 0, 0, 0, LARGEST, 0, 0, 0, 0, LARGEST, d=3)),
    "wide frame": lambda: stored(gallery_scene(), frame=[-LARGEST, LARGEST, -LARGEST, LARGEST]),
    "far frame": lambda: stored(gallery_scene(), frame=[1e308, LARGEST, 0, 1]),
    "tiny frame": lambda: stored(gallery_scene(), frame=[0, 5e-324, 0, 5e-324]),
}


@pytest.mark.parametrize("name", SCENES)
def test_no_page_fails(name):
    scene = SCENES[name]()
    assert not scene.frame or np.isfinite(scene.frame.grown(3)).all()
    app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=120)
    app.session_state.explorer = Explorer(scene)
    app.session_state["discriminants-points"] = "Explorer's data"
    assert not app.run().exception
    for page in ("discriminants", "mean_precision"):
        assert not app.switch_page(f"pages/{page}.py").run().exception

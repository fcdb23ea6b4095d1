"""The explorer without a host."""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields, replace

import pytest

from optprec_core import Cut, OptPrecClassifier
from optprec_core.explain.fates import each_alternative
from optprec_ui import limits
from optprec_ui.scene import runs
from optprec_ui.scene.model import Pin, Scene, default_recipe, gallery_scene
from optprec_ui.scene.storage import from_json, to_json
from optprec_ui.views.challenges.catalogue import challenge_of
from optprec_ui.views.explorer import Explorer
from tests.support.inspecting import inspected, text_of, use


def setting(name, value=None):
    return {"type": "set", "name": name, "value": value}


@pytest.fixture
def explorer():
    return Explorer()


def test_it_runs_without_streamlit():
    program = (
        "import sys\n"
        "sys.modules['streamlit'] = sys.modules['plotly'] = None\n"
        "from optprec_ui.views.explorer import Explorer\n"
        "print(len(Explorer().view().film['frames']))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "4"


def test_a_first_refit_on_the_site_imports_nothing_that_only_later_work_needs():
    later = ["optprec_core.reading", "optprec_ui.views.explorer.inspector.tabs"]
    later += ["contourpy", "segno", "markdown_it"]
    program = (
        "import sys, optprec_ui.hosts.site.visit\n"
        "from optprec_ui.views.explorer import Explorer\n"
        "Explorer().view().film\n"
        f"print([name for name in {later} if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"


def test_the_controls_set_the_fit(explorer):
    explorer.apply([setting("example", "moons"), setting("C", 10), setting("max_stages", 4)])
    view = explorer.view()
    data = view.scene.points.training
    model = OptPrecClassifier(C=10, max_stages=4).fit(data.X, data.y)
    removed = [None if s.removed is None else data.row_ids[s.removed] for s in model.stages_]
    assert [frame["removed"] for frame in view.film["frames"]] == removed


def test_every_control_shows_the_value_that_it_is_given(explorer):
    explorer.apply([setting("kernel", "rbf")])
    start = explorer.workspace.scene
    for control in explorer.controls.described():
        for value, _ in control["options"]:
            other = Explorer(start)
            other.apply([setting(control["name"], value)])
            shown = {each["name"]: each["value"] for each in other.controls.described()}
            assert shown[control["name"]] == ("own" if value == "draw" else value)


def test_a_stale_control_is_ignored_and_a_malformed_operation_refused(explorer):
    before = to_json(explorer.workspace.scene)
    explorer.apply([setting("gamma", 4), setting("C", -1), setting("example", "own")])
    for operation in ({"type": "dance"}, {"type": "force", "stage": "one", "id": 1}):
        with pytest.raises(ValueError, match=r"known type|stage"):
            explorer.apply([operation])
    assert to_json(explorer.workspace.scene) == before


@pytest.mark.parametrize("field", [field.name for field in fields(Scene) if field.compare])
def test_the_film_is_made_again_when_anything_that_it_shows_changes(explorer, field):
    before, other = explorer.view(), gallery_scene(draw=1)
    changes = {"points": other.points, "frame": other.frame, "recipe": None, "stage": 2}
    changes |= {"title": "", "caption": "", "held_out_share": 0.5, "forced": ((0, 42),)}
    changes |= {"settings": replace(other.settings, C=3), "overlays": frozenset(["held_out"])}
    changes |= {"presentation": True, "judge_held_out": True, "stop_after": 2}
    changes |= {
        "challenge": challenge_of(before.scene, "ruin"),
        "guess": 3,
        "earlier_guesses": (3,),
        "cut": Cut("budget", 9),
        "pin": Pin(other.points, other.settings, (), None),
        "axes": (1, 0),
    }
    explorer.workspace.view(**{field: changes[field]})
    live = field in ("stage", "presentation", "judge_held_out")
    assert (explorer.view().filming == before.filming) == live


def test_a_fit_is_cached_on_points_and_settings_for_a_while(explorer):
    run = explorer.view().run
    explorer.workspace.load(replace(gallery_scene(), stage=3, title="Another name"))
    assert explorer.view().run is run
    for draw in [*range(1, limits.MAX_CACHED_RUNS + 1), 0]:
        explorer.workspace.load(gallery_scene(draw=draw))
        again = explorer.view().run
    assert again is not run


@pytest.fixture
def stops_after_three(monkeypatch):
    """An explorer whose user presses Stop once three stages are solved."""
    explorer, fit = Explorer(gallery_scene(default_recipe("overlap"))), runs.fit_stages

    def watched(*arguments):
        for progress in fit(*arguments):
            yield progress
            if progress.so_far and len(progress.so_far.stages) == 3:
                explorer.apply([{"type": "stop"}])
        return (yield from fit(*arguments))

    monkeypatch.setattr(runs, "fit_stages", watched)
    return explorer


def test_a_stopped_fit_keeps_its_stages_and_goes_on(stops_after_three):
    view = stops_after_three.view()
    assert (len(view.run.stages), view.run.interrupted, view.live["stopped"]) == (3, True, True)
    assert stops_after_three.view().run is view.run
    while (view := stops_after_three.view()).live["stopped"]:
        stops_after_three.apply([{"type": "resume"}])
    assert len(view.run.stages) == 8


def test_a_stopped_fit_is_saved_as_stopped_until_it_is_changed_or_taken_up(
    stops_after_three, monkeypatch
):
    stops_after_three.view()
    saved = to_json(stops_after_three.scene_to_save())
    monkeypatch.undo()
    for operations, n_stages in [
        ([], 3),
        ([{"type": "resume"}], 8),
        ([setting("max_stages", 20)], 8),
    ]:
        reopened = Explorer(from_json(saved))
        reopened.apply(operations)
        view = reopened.view()
        assert (len(view.run.stages), view.live["stopped"]) == (n_stages, n_stages == 3)


def test_a_script_that_is_ended_while_it_waits_loses_nothing(explorer):
    def ended(job):
        waited.append(job)
        raise KeyboardInterrupt

    waited = []
    with pytest.raises(KeyboardInterrupt):
        explorer.view(ended)
    assert explorer.view().run is waited[0].result


def test_a_solver_out_of_time_keeps_the_finished_stages(explorer, monkeypatch):
    deadlines = iter([float("inf")] * 3)
    monkeypatch.setattr(runs, "step_deadline", lambda: next(deadlines, 0))
    run = explorer.view().run
    assert (len(run.stages), run.interrupted, run.timed_out) == (3, True, True)


def test_runs_that_overlap_see_whole_views_and_lose_no_operation(explorer):
    def run(i):
        explorer.apply(
            [{"type": "add", "stroke": str(i), "positive": False, "spots": [(0, i / 9)]}]
        )
        view = explorer.view()
        return len(view.run.training) == len(view.scene.points.training)

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(run, range(20)))
    assert len(explorer.workspace.scene.points.data) == 180


def test_the_width_is_cross_validated_on_request(explorer):
    explorer.apply([setting("kernel", "rbf"), setting("search_gamma")])
    data = explorer.workspace.scene.points.training
    model = OptPrecClassifier(kernel="rbf", gamma="cv").fit(data.X, data.y)
    assert explorer.view().run.settings.gamma == model.feature_map_.gamma


def test_alternatives_belong_to_their_stage(explorer):
    inspected(explorer, "What if")
    text = text_of(use(explorer, "Try each support negative")["blocks"])
    found = [(float(a), int(b)) for a, b in re.findall(r"dual (\S+): .*? hold (\d+)", text)]
    tried = each_alternative(explorer.view().run, 0)
    assert found == [(pytest.approx(dual, rel=0.01), n) for _, dual, n in tried] != []
    explorer.apply([{"type": "seek", "stage": 1}])
    assert "would hold" not in text_of(explorer.view().live["inspector"]["blocks"])


@pytest.mark.parametrize(
    ("operations", "k", "reason"),
    [
        ([], 0, "largest dual"),
        ([], -1, "remove nothing"),
        ([{"type": "force", "stage": 0, "id": 42}], 0, "was chosen"),
        ([setting("example", "needle"), setting("anchor", False)], 0, "tie rule"),
    ],
)
def test_the_algorithm_gives_the_reason_that_applied(explorer, operations, k, reason):
    explorer.apply(operations)
    assert reason in explorer.view().film["frames"][k]["algorithm"][2]

import subprocess
import sys
import threading
from dataclasses import replace

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from optprec_core import Dataset
from optprec_core.comparison import protocol
from optprec_core.comparison.methods import METHODS, TIE_RULES
from optprec_core.gallery import GALLERY
from optprec_ui.scene import edits
from optprec_ui.scene.model import scene_of
from optprec_ui.session.work import Job, call
from optprec_ui.views.comparison import figures, keeping
from optprec_ui.views.comparison.recording import recorded
from optprec_ui.views.comparison.running import Plan, on_own_data
from tests.support import uci
from tests.support.harness import ROOT


@pytest.fixture
def page(tmp_path):
    with uci.offline(tmp_path / "cache"):
        app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=60).run()
        app.switch_page("pages/compare.py").run()
        app.pills(key="comparison-methods").set_value(["lda", "qd"]).run()
        yield app
        assert not app.exception


def button(page, label):
    return next(each for each in page.button if each.label == label)


def text(page):
    return " ".join(each.proto.body for each in [*page.get("html"), *page.markdown, *page.info])


def test_the_files_are_fetched_only_when_the_user_says_so(page, public_data):
    assert "Recorded on" in text(page)
    with uci.mirror(public_data / "paper") as server:
        button(page, "Run it here").click().run()
        assert "not on this computer" in text(page)
        assert server.requests == []
        button(page, "Download from UCI and run").click().run()
        assert len(server.requests) == 3
    assert "Run here, with 10 folds" in text(page)
    assert 'data-method="qd"' in text(page)
    assert 'data-method="svm"' not in text(page)
    button(page, "Back to the recording").click().run()
    assert 'data-method="svm"' in text(page)


def test_offline_the_page_says_so_and_keeps_the_recording(page):
    button(page, "Run it here").click().run()
    button(page, "Download from UCI and run").click().run()
    assert "seems to be offline" in text(page)
    assert "Recorded on" in text(page)


@pytest.mark.parametrize(
    ("n_rows", "n_positives", "said"),
    [
        (0, 0, "has no points"),
        (5, 5, "has only one class"),
        (30, 3, "Use 3 folds, or add positives"),
        (100_000, 5000, "100,000 rows, 5,000 positives"),
    ],
)
def test_any_scene_gets_a_plain_answer(page, n_rows, n_positives, said):
    rows = np.arange(n_rows)
    data = Dataset(np.sin(rows)[:, None], rows < n_positives, ("x",), rows + 1)
    page.session_state.explorer.workspace.load(scene_of(data, "Mine", ""))
    page.radio(key="comparison-source").set_value("own").run()
    assert button(page, "Run").disabled == (n_rows == n_positives)
    if n_rows > n_positives:
        button(page, "Run").click().run()
    assert said in text(page)


def test_the_recording_opens_without_the_heavy_libraries():
    program = (
        "import sys\n"
        "import optprec_ui.hosts.streamlit.sections.comparison\n"
        "from optprec_ui.views.comparison import figures, markup, recording\n"
        "markup.claims_table(recording.recorded().columns)\n"
        "print(sorted({'sklearn', 'pooch', 'scipy.stats'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"


def test_a_slow_fit_does_not_hold_up_the_page(monkeypatch):
    released, make = threading.Event(), protocol.make_classifier
    monkeypatch.setattr(protocol, "make_classifier", lambda *a: released.wait(30) and make(*a))
    data, plan = {"ring": GALLERY["ring"].sample()}, Plan(("lda", "qd"), 3, 0, 2000)
    job = Job(call(on_own_data, plan, "ring", scene_of(data["ring"], "", "").points))
    while not job.result:
        job.wait(0.01)
    job.stop()
    assert (job.state, job.result[0].cells) == ("stopped", {})
    released.set()
    job.resume()
    job.complete()
    assert job.result == protocol.Comparison(data, *plan).run()


def test_the_table_outlasts_another_share_held_out_but_not_other_points(page):
    page.radio(key="comparison-source").set_value("own").run()
    button(page, "Run").click().run()
    space = page.session_state.explorer.workspace
    space.load(edits.resplit(space.scene, 0.4))
    assert 'data-method="qd"' in text(page.run())
    space.load(edits.flip(space.scene, 1))
    assert 'data-method="qd"' not in text(page.run())


def test_a_kept_table_goes_on_without_repeating_a_cell(monkeypatch):
    points, plan = scene_of(GALLERY["ring"].sample(), "", "").points, Plan(("lda", "qd"), 3, 0, 99)
    whole = protocol.Comparison({"ring": points.data}, *plan).run()
    half = [replace(whole[0], cells={"lda": whole[0].cells["lda"]})]
    written = keeping.to_text(keeping.Kept("own", {"own": keeping.Table(plan, "", half)}))
    fitted, make = set(), protocol.make_classifier
    monkeypatch.setattr(protocol, "make_classifier", lambda *a: fitted.add(a[0]) or make(*a))
    done = keeping.from_text(written).tables["own"].columns
    job = Job(call(on_own_data, plan, "ring", points, done))
    job.complete()
    assert (job.result, fitted) == (whole, {"qd"})
    for damaged in (written[:-9], written.replace("lda", "unknown")):
        with pytest.raises(ValueError, match="Run it again"):
            keeping.from_text(damaged)


@pytest.mark.parametrize("rule", TIE_RULES)
def test_the_first_curves_are_each_groups_best_under_the_tie_rule(rule):
    for column in recorded().columns:
        means = {method: cell.mean(rule) for method, cell in column.measured().items()}
        for best in figures.best_of_each_family(column, rule):
            group = [m for m in means if METHODS[m].family == METHODS[best].family]
            assert means[best] == max(means[method] for method in group)


def test_the_legend_names_the_papers_figures_only_if_one_is_drawn():
    column = recorded().columns[0]
    for method, listed in (("lda", True), ("ensemble", False)):
        alone = replace(column, cells={method: column.cells[method]})
        legend = figures.folds_plot(alone, "distance", paper=True)["legend"]
        assert any(key["text"] == "in the paper" for key in legend) == listed

"""Streamlit may end a run wherever it reads its state, and may start the next one meanwhile."""

import itertools
import threading
from contextlib import nullcontext, suppress

import pytest
import streamlit as st

from optprec_ui.hosts.streamlit import component, keeping, player, session


class RunEndedError(BaseException):
    pass


class State(dict):
    """Calls `on_read` where Streamlit's own looks for a request to end the run."""

    def on_read(self):
        pass

    def get(self, *arguments):
        self.on_read()
        return super().get(*arguments)

    def setdefault(self, *arguments):
        self.on_read()
        return super().setdefault(*arguments)

    def __contains__(self, name):
        self.on_read()
        return super().__contains__(name)


@pytest.fixture
def sent(monkeypatch):
    """The number of points in the last scene that each run has sent."""
    sizes = []
    monkeypatch.setattr(st, "session_state", State(restored=True))
    monkeypatch.setattr(st, "query_params", {})
    monkeypatch.setattr(component, "receive", lambda *_: None)
    monkeypatch.setattr(component, "mount", lambda *a: sizes.append(a[2].value[-1]["points"]))
    run()
    return sizes


def run():
    keeping.receive(nullcontext())
    keeping.save()


def draw(n):
    session.explorer().apply(
        [{"type": "add", "stroke": f"{n}", "positive": True, "spots": [(n, 0)]}]
    )
    return len(session.explorer().workspace.scene.points.data)


def test_a_stroke_is_sent_wherever_its_run_is_ended(sent):
    for reads in range(20):
        size, count = draw(reads), itertools.count()

        def end(count=count, reads=reads):
            if next(count) == reads:
                raise RunEndedError

        st.session_state.on_read = end
        with suppress(RunEndedError):
            run()
        del st.session_state.on_read
        run()
        assert sent[-1] == size, reads
    assert next(count) < reads, "the last run was to get through"


def post(monkeypatch, *operations):
    monkeypatch.setattr(st, "session_state", State(restored=True))
    monkeypatch.setattr(component, "close_after_leaving", lambda: None)
    st.session_state["explorer-player"] = {
        "mail": {
            "session": component._mailbox("explorer-player").session,
            "client": "a",
            "operations": [{**each, "n": n} for n, each in enumerate(operations, 1)],
        }
    }


def test_each_operation_is_carried_out_once_wherever_its_run_is_ended(monkeypatch):
    adds = [
        {"type": "add", "stroke": f"{n}", "positive": True, "spots": [(n, 0)]} for n in (1, 2, 3)
    ]
    for reads in range(12):
        post(monkeypatch, *adds, {"type": "undo"})
        space, count = session.explorer().workspace, itertools.count()
        before = len(space.scene.points.data)

        def end(count=count, reads=reads):
            if next(count) == reads:
                raise RunEndedError

        st.session_state.on_read = end
        with suppress(RunEndedError):
            player.receive("explorer")
        del st.session_state.on_read
        player.receive("explorer")
        assert space.scene.points.data.X[before:, 0].tolist() == [1, 2], reads
    assert next(count) < reads, "the last run was to get through"


def test_an_operation_that_fails_is_not_tried_again(monkeypatch):
    post(monkeypatch, {"type": "nonsense"})
    with pytest.raises(ValueError, match="no known type"):
        player.receive("explorer")
    player.receive("explorer")
    assert component.receipts() == {"explorer-player": ("a", 1)}


def test_a_run_sends_the_scenes_though_another_overlaps_it(sent):
    keeping.receive(nullcontext())
    other = threading.Thread(target=run)
    other.start()
    other.join()
    size = draw(0)
    keeping.save()
    assert sent[-1] == size

"""A session's answers, as the site's worker and the notebook get them."""

import base64
import json
from itertools import count

import pytest

from optprec_ui.hosts.site.visit import answerer
from optprec_ui.scene.links import from_link, link_in, to_link
from optprec_ui.scene.model import default_recipe, gallery_scene
from optprec_ui.scene.storage import from_json, to_json
from optprec_ui.session.session import Session
from optprec_ui.views.explorer import Explorer

RING = gallery_scene(default_recipe("ring"))
STROKE = {"type": "add", "stroke": "a", "positive": True, "spots": [[0, 0]]}


def visit(**changes):
    opening = to_json(gallery_scene()).decode()
    scenes = {"opening": opening, "first": {"scene": opening}, "earlier": None}
    places = {"address": "http://host/a/", "root": "http://host/", "shown": False}
    return answerer({**scenes, **places, **changes}, str)


class Page:
    def __init__(self, host):
        self.host, self.numbers, self.kept = host, count(1), {}

    def ask(self, *operations, dialog=None):
        numbered = [{**each, "n": next(self.numbers)} for each in operations]
        request = {"client": "a", "operations": numbered, "dialog": dialog}
        while True:
            reply = json.loads(self.host(json.dumps(request)))
            self.kept |= reply.get("address", {}) | (reply["kept"] or [{}])[-1]
            if "view" in reply:
                return reply["view"]

    def act(self, key, *values):
        self.ask(dialog="data")
        act = {"type": "act", "key": key, "values": values}
        return self.ask(act, dialog="data")

    def give(self, text):
        return self.act("source", "rows.csv", base64.b64encode(text.encode()).decode())


def test_a_film_is_sent_only_when_the_page_lacks_it():
    page = Page(visit(shown=True))
    assert "film" not in page.ask({"type": "stage", "stage": 2, "cue": 0})
    assert page.kept["asOpened"]
    assert "film" in page.ask(STROKE)
    assert "film" not in page.ask({"type": "look"})
    assert "film" in Page(visit(shown=True)).ask(STROKE)
    assert not page.kept["asOpened"]
    assert from_link(page.kept["link"]).points == from_json(page.kept["scene"]).points


def test_an_operation_that_is_sent_again_is_carried_out_once():
    session = Session(Explorer(), str)
    strokes = [{**STROKE, "n": 1}, {**STROKE, "stroke": "b", "n": 2}]
    for _ in range(3):
        session.answer({"client": "a", "operations": strokes, "dialog": None})
    assert len(session.explorer.workspace.past) == 2


def test_a_stop_reaches_work_that_has_not_begun():
    view = Page(visit()).ask({"type": "stop"})
    assert view["live"]["stopped"]
    assert "before its first stage" in view["film"]["hint"]


@pytest.mark.parametrize("damaged", [False, True])
def test_a_link_never_costs_what_the_tab_held(damaged):
    link = link_in(to_link(gallery_scene(), "http://host/"))[: -9 if damaged else None]
    page = Page(
        visit(first={"link": link}, earlier={"scene": to_json(RING).decode(), "kind": "drawn"})
    )
    assert ("damaged" if damaged else "Undo") in page.ask()["notice"]
    page.ask({"type": "undo"})
    assert from_json(page.kept["scene"]) == RING


def test_the_data_dialog_follows_the_users_choices():
    page = Page(visit())
    page.give("a;b;c;kind\n" + "".join(f"{i % 4},5;{i % 9};{i * i};{i % 3}\n" for i in range(30)))
    page.act("positive", "1", True)
    page.act("positive", "2", False)
    page.act("features", "b", False)
    page.act("Explore")
    data = from_json(page.kept["scene"]).points.data
    assert data.feature_names == ("a", "c")
    assert (data.X[1].tolist(), data.row_ids[1], data.y[:3].tolist()) == ([1.5, 1], 3, [0, 1, 0])


def test_a_block_that_is_gone_does_nothing_and_says_so():
    page = Page(visit())
    assert "nothing was done" in page.act("Explore")["outcomes"][0]["problem"]
    assert page.kept["asOpened"]

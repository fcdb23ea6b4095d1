"""What the verdict and the map of choices say is what a fit with those removals earns."""

import re
from dataclasses import replace

import pytest

from optprec_core.cascade.settings import Settings
from optprec_core.explain.run import fit_run
from optprec_core.gallery import GALLERY
from optprec_ui.scene.model import default_recipe, gallery_scene
from optprec_ui.views.explorer import Explorer

MAP = {"type": "map", "open": True}


def scene_for(example, draw=0, **settings):
    scene = gallery_scene(default_recipe(example), draw)
    return replace(scene, settings=Settings(max_stages=6, **settings))


def film_after(scene, *operations):
    explorer = Explorer(scene)
    explorer.apply(operations)
    return explorer.view().film


def fitted(scene, forced=()):
    return fit_run(scene.points.data, scene.points.held_out, scene.settings, dict(forced))


def route(forced):
    return {"type": "route", "forced": forced, "stage": 0}


def branches(film):
    return [(j["stage"], b) for j in film["map"]["junctions"] for b in j["branches"]]


def test_nothing_is_searched_or_shown_until_it_is_asked_for():
    film = film_after(gallery_scene())
    assert not film.get("map")
    assert not film.get("verdict")


@pytest.mark.parametrize("example", GALLERY)
@pytest.mark.parametrize("settings", [{}, {"anchor": False}, {"removal": "gain"}], ids=str)
def test_each_branch_captures_what_it_says_and_none_reaches_past_the_best(example, settings):
    scene = scene_for(example, **settings)
    film = film_after(scene, MAP)
    best = float(film["verdict"]["scores"][-1]["guaranteed"])
    for k, branch in branches(film):
        run = fitted(scene, branch["forced"])
        assert run.id(run.stages[k].removed) == branch["id"]
        assert run.sizes[k + 1] == branch["captures"]
        assert branch["reach"] < best + 0.00051
        if branch["paths"]:
            assert branch["reach"] > run.guaranteed[-1] - 1e-9
        # Greedy may meet the best path with less in hand. Then the note says whose figure it is.
        if "best" in branch["paths"] and branch["reach"] != pytest.approx(best, abs=0.00051):
            assert branch["paths"][0] == "greedy"
            assert "Where paths have met" in film["map"]["note"]
    assert fitted(scene, film["verdict"]["best"] or ()).guaranteed[-1] == pytest.approx(
        best, abs=0.00051
    )


@pytest.mark.parametrize("draw", range(3))
@pytest.mark.parametrize("example", ["detour", "clusters"])
@pytest.mark.parametrize("removal", ["dual", "gain"])
def test_the_verdict_words_agree_with_its_figures_on_every_branch(example, draw, removal):
    scene = scene_for(example, draw, removal=removal)
    for _, branch in branches(film_after(scene, MAP)):
        if not branch["forced"]:
            continue
        verdict = film_after(scene, route(branch["forced"]))["verdict"]
        scores, text = verdict["scores"], verdict["text"]
        on_best = text.startswith("This is the best order")
        assert [score["name"] for score in scores] == ["yours"] * (not on_best) + ["greedy", "best"]
        yours, greedy, best = (float(scores[i]["guaranteed"]) for i in (-on_best, -2, -1))
        assert yours == round(fitted(scene, branch["forced"]).guaranteed[-1], 3) <= best
        won = on_best or "You beat" in text
        assert (won, "You lose" in text) == (yours > greedy, yours < greedy)
        assert (on_best or "nothing better" in text) == (best in (yours, greedy))
        unseen_greedy, unseen_best = (float(s["heldOut"].split()[0]) for s in scores[-2:])
        assert ("no better than greedy" in text) == (best > greedy and unseen_best <= unseen_greedy)


@pytest.mark.parametrize("example", ["detour", "clusters", "moons", "needle"])
def test_the_order_that_the_page_shows_is_not_credited_to_the_user(example):
    scene = gallery_scene(default_recipe(example))
    film = film_after(scene, route(film_after(scene, MAP)["verdict"]["best"]))
    said = [film["verdict"]["text"]]
    said += [frame["scores"][0]["summary"] for frame in film["frames"]]
    assert not re.search(r"\b[Yy]ou", " ".join(said))
    assert film["verdict"]["best"] is None


def test_the_best_order_tells_where_it_parts_from_greedy_and_when_that_pays():
    scene = gallery_scene(default_recipe("detour"))
    best = film_after(scene, MAP)["verdict"]["best"]
    told = re.search(
        r"Greedy would remove negative (\d+) next. This order, the best, removes (\d+) instead, "
        r"[a-z ]*pays at stage (\d+): by then it has (\d+) positives to greedy's (\d+)",
        str(film_after(scene, route(best))["frames"][best[0][0]]),
    )
    theirs, ours, k, ahead, behind = map(int, told.groups())
    greedy, run = fitted(scene), fitted(scene, best)
    assert (theirs, ours) == (greedy.id(greedy.stages[best[0][0]].removed), best[0][1])
    assert (ahead, behind) == (run.n_captured[k], greedy.n_captured[k])
    assert run.guaranteed[-1] > greedy.guaranteed[-1] + 0.1


def test_a_search_that_is_cut_short_says_so(monkeypatch):
    monkeypatch.setattr("optprec_ui.views.explorer.choices.MAX_SEARCH_NODES", 10)
    film = film_after(scene_for("clusters"), MAP)
    assert "cut short" in film["map"]["note"]
    assert "could not cover" in film["verdict"]["help"]


def test_an_average_has_no_best_order_and_says_why():
    scene = scene_for("detour", combine="average")
    film = film_after(scene, route([(0, 33)]), MAP)
    assert "An average guarantees nothing" in film["verdict"]["text"]
    assert [score["name"] for score in film["verdict"]["scores"]] == ["yours", "greedy"]
    assert not film["map"]["junctions"]

"""No reload, Back, link or other tab costs a user their work, in the app or on the site."""

import json
from dataclasses import replace

import numpy as np
import pytest
from playwright.sync_api import expect

from optprec_core import Dataset
from optprec_ui.scene.links import to_link
from optprec_ui.scene.model import default_recipe, gallery_scene, scene_of
from optprec_ui.scene.storage import from_json, to_json
from optprec_ui.views.challenges.catalogue import catalogue
from tests.support import harness
from tests.support.driver import Tab

MOONS = gallery_scene(default_recipe("moons"))
IN_DATABASE = """async () => {
  const answer = (asked) => new Promise((done) => { asked.onsuccess = () => done(asked.result); });
  const database = await answer(indexedDB.open("optprec")), names = [...database.objectStoreNames];
  const read = (name) => answer(database.transaction(name).objectStore(name).getAll());
  const text = (_, value) =>
    value instanceof ArrayBuffer ? new TextDecoder().decode(value.slice(0, 2000)) : value;
  return (await Promise.all(names.map(read))).flat().map((each) => JSON.stringify(each, text));
}"""


def add_a_point(tab, spot, point):
    tab.draw_with("Add")
    tab.click_at(*spot)
    tab.until(lambda: point in tab.scene().points.data.row_ids)


@pytest.fixture(params=["app", "site"])
def host(request):
    """The address of its explorer."""
    if request.param == "site":
        return request.getfixturevalue("site")
    return request.getfixturevalue("server") + "/"


def link(scene, host):
    return to_link(scene, host, "#" if host.endswith("course/") else "?")


def challenges(host):
    return host + ("challenges/" if host.endswith("course/") else "challenges")


def expect_title(tab, title):
    expect(tab.page.get_by_role("heading", level=1)).to_have_text(title)
    tab.until(lambda: tab.page.locator("[data-plot=scatter] .main-svg").count())


def kept(tab, words):
    return tab.page.locator("optgroup option").filter(has_text=words)


def reopen(tab, words):
    tab.dataset(kept(tab, words).text_content())


def beside(tab, address):
    """Another tab of the same browser."""
    other = Tab(tab.page.context.new_page())
    other.faults = tab.faults
    other.page.goto(address)
    return other


def card(tab):
    return tab.page.get_by_role("region", name="Challenge", exact=True)


def own_data(rows):
    X = np.random.default_rng(0).normal(size=(rows, 2))
    data = Dataset(X, X[:, 0] > 1, ("salary", "debt"), np.arange(rows) + 1)
    scene = scene_of(data, "patients.csv", "")
    return replace(scene, settings=replace(scene.settings, max_stages=1))


def test_a_drawing_outlasts_links_reloads_and_back(host, open_tab):
    tab = open_tab(host)
    tab.expect_stage(0)
    add_a_point(tab, (3, 2), 161)
    tab.page.goto(link(MOONS, host))
    expect(tab.page.get_by_text("Undo brings that back")).to_be_visible()
    expect_title(tab, "Moons")
    add_a_point(tab, (0.5, 0.2), 201)
    tab.page.reload()
    expect_title(tab, "Moons")
    tab.until(lambda: 201 in tab.drawn())
    tab.page.go_back()
    expect_title(tab, "Touching clouds")
    tab.until(lambda: 161 in tab.drawn())

    for i in range(7):
        tab.page.goto(link(replace(MOONS, title=f"Link {i}"), host))
        expect(kept(tab, f"Link {i}")).to_have_count(1)
    expect(kept(tab, "as opened")).to_have_count(5)
    for words, point in (("Moons (edited, 201", 201), ("clouds (edited, 161", 161)):
        reopen(tab, words)
        expect_title(tab, "Moons" if point == 201 else "Touching clouds")
        tab.until(lambda point=point: max(tab.drawn()) == point)
    expect(kept(tab, "(edited")).to_have_count(2)


@pytest.mark.parametrize("way_out", ["reload", "link"])
def test_a_stroke_is_kept_once_however_soon_the_page_is_left(host, open_tab, way_out):
    tab = open_tab(host)
    tab.expect_stage(0)
    for n, milliseconds in enumerate((0, 60, 250), 161):
        tab.draw_with("Add")
        tab.click_at(3, n - 161)
        tab.page.wait_for_timeout(milliseconds)
        if way_out == "link":
            tab.page.goto(link(MOONS, host))
            reopen(tab, f"clouds (edited, {n} points")
        else:
            tab.page.reload()
        expect_title(tab, "Touching clouds")
        tab.until(lambda n=n: max(tab.drawn(), default=0) == n)
    expect(kept(tab, "(edited")).to_have_count(1)


def test_writes_that_a_reload_cut_off_leave_no_older_version_behind(site, open_tab):
    tab = open_tab(site)
    add_a_point(tab, (3, 0), 161)
    tab.until(lambda: any('"points":161' in each for each in tab.page.evaluate(IN_DATABASE)))
    tab.page.evaluate("() => { IDBObjectStore.prototype.put = () => { throw Error('gone') } }")
    tab.page.evaluate("() => { IDBObjectStore.prototype.delete = () => {} }")
    add_a_point(tab, (3, 1), 162)
    add_a_point(tab, (3, 2), 163)
    tab.page.reload()
    expect(kept(tab, "(edited, 163")).to_have_count(1)
    expect(kept(tab, "(edited")).to_have_count(1)


def test_refused_writes_are_not_noted_as_versions_to_remove(site, open_tab):
    tab = open_tab(site)
    add_a_point(tab, (3, 0), 161)
    tab.until(lambda: any('"points":161' in each for each in tab.page.evaluate(IN_DATABASE)))
    tab.page.evaluate("() => { IDBDatabase.prototype.transaction = () => { throw Error('full') } }")
    for n in range(162, 166):
        add_a_point(tab, (3, (n - 161) / 2), n)
    notes = "Object.entries(sessionStorage).filter(([name]) => name.includes('outdated-'))"
    tab.until(lambda: [len(ids.split(",")) for _, ids in tab.page.evaluate(notes)] == [1])


def test_a_reply_that_comes_once_a_reload_has_begun_is_kept(site, open_tab):
    tab = open_tab(site)
    tab.expect_stage(0)
    tab.draw_with("Add")
    tab.click_at(3, 0)
    address = tab.until(lambda: "#scene=" in tab.page.url and tab.page.url)
    tab.click_at(3, 1)
    tab.until(lambda: len(tab.scene().points.data) == 162)
    # A reload keeps the address at which it began.
    tab.page.evaluate("address => history.replaceState(null, '', address)", address)
    tab.page.reload()
    tab.until(lambda: max(tab.drawn(), default=0) == 162)


def test_two_tabs_edit_one_drawing_and_both_results_are_kept(host, open_tab):
    first = open_tab(host)
    first.dataset("Draw your own")
    expect_title(first, "Your drawing")
    add_a_point(first, (5, 5), 1)
    second = beside(first, host)
    reopen(second, "Your drawing (edited, 1 point,")
    expect_title(second, "Your drawing")
    add_a_point(first, (2, 2), 2)
    for point in (2, 3):
        add_a_point(second, (8, point), point)
    for tab, size in ((first, 2), (second, 3)):
        tab.page.reload()
        expect(kept(tab, "Your drawing")).to_have_count(2)
        assert len(tab.scene().points.data) == size
        assert not tab.scene().has_own_data


def test_a_large_file_outlasts_a_reload_and_no_other_tab_can_read_it(host, open_tab):
    tab, scene = open_tab(host), own_data(50_000)
    assert len(to_json(scene)) > 2_000_000
    tab.expect_stage(0)
    add_a_point(tab, (3, 2), 161)
    tab.open_scene(scene)
    tab.until(lambda: len(tab.page.evaluate(IN_DATABASE)) == 6)
    tab.page.reload()
    expect(tab.page.get_by_text("20,000 of 37,500 training points drawn")).to_be_visible()
    tab.open_scene(own_data(40))
    expect(kept(tab, "patients.csv")).to_have_count(2)
    assert "scene=" not in tab.page.url

    next_user = beside(tab, host)
    expect(kept(next_user, "161 points")).to_have_count(1)
    expect(kept(next_user, "points")).to_have_count(1)
    stored = str(next_user.page.evaluate(IN_DATABASE))
    assert "clouds" in stored
    assert "salary" not in stored
    assert "patients" not in stored

    reopen(next_user, "161 points")
    next_user.until(lambda: 161 in next_user.drawn())
    next_user.page.once("dialog", lambda question: question.accept())
    with next_user.page.expect_event("load"):
        reopen(next_user, "Forget")
    next_user.until(lambda: len(next_user.scene().points.data) == 160)
    expect(kept(next_user, "")).to_have_count(0)
    assert len(next_user.page.evaluate(IN_DATABASE)) <= 2, "the example, and its entry"


def test_where_nothing_can_be_stored_it_says_so_and_keeps_the_list_meanwhile(host, open_tab):
    tab = open_tab("about:blank")
    tab.page.add_init_script(
        """const refuse = () => { throw new DOMException("", "SecurityError"); };
        IDBFactory.prototype.open = refuse;
        const plain = Storage.prototype.setItem;
        Storage.prototype.setItem = function (name, value) {
          return name.startsWith("optprec") ? refuse() : plain.call(this, name, value);
        };"""
    )
    tab.page.goto(host)
    tab.expect_stage(0)
    tab.draw_with("Add")
    tab.click_at(3, 2)
    expect(tab.page.get_by_text("allows none to be stored")).to_be_visible()
    tab.dataset("Moons")
    expect_title(tab, "Moons")
    reopen(tab, "161 points")
    expect_title(tab, "Touching clouds")
    with tab.page.expect_event("dialog") as asking:
        tab.page.close(run_before_unload=True)
    assert asking.value.type == "beforeunload"
    asking.value.dismiss()


def test_a_ticked_challenge_hands_in_as_solved_whatever_came_between(host, open_tab):
    tab, (third, fourth) = open_tab(challenges(host)), catalogue()[2:4]
    tab.press(third.title)
    expect_title(tab, third.title)
    tab.switch("RBF")
    tab.press("Next challenge")
    expect_title(tab, fourth.title)
    for student in (tab, beside(tab, challenges(host))):
        if student is tab:
            student.press("All challenges")
        student.press(f"{third.title}, solved")
        expect(card(student)).to_contain_text("Solved")
        student.press("Hand in")
        expect(student.page.get_by_text("This challenge is solved")).to_be_visible()
        student.page.keyboard.press("Escape")
        student.press("Start again")
        expect(card(student)).not_to_contain_text("Solved")


def test_what_the_last_release_stored_opens_whole(host, open_tab):
    recorded = json.loads((harness.ROOT / "tests/released/2351300/browser.json").read_text())
    on_site = host.endswith("course/")
    state = recorded["site" if on_site else "app"]
    tab = open_tab(host + ("licences/" if on_site else "_stcore/health"))
    tab.page.evaluate(
        """({session, local}) => {
          Object.assign(sessionStorage, session);
          Object.assign(localStorage, local);
        }""",
        state,
    )
    scenes = (text for name, text in state["session"].items() if name.endswith("-scene"))
    drawing, attempt = sorted(map(from_json, scenes), key=lambda scene: bool(scene.challenge))
    tab.page.goto(host + "#kept" * on_site)
    tab.expect_stage(2)
    expect(kept(tab, "161 points")).to_have_count(1)
    assert tab.scene() == drawing
    assert tab.drawn()[161] == pytest.approx(drawing.points.data.X[-1])
    tab.page.goto(challenges(host))
    if not on_site:
        expect(card(tab)).to_contain_text("Solved")
        tab.press("All challenges")
    tab.press(f"{attempt.title}, solved")
    expect(card(tab)).to_contain_text("Solved")
    expect(card(tab)).to_contain_text(attempt.challenge.code)


@pytest.mark.parametrize("reload", [False, True])
def test_strokes_made_while_the_connection_is_cut_arrive_once(open_tab, server, reload):
    tab, wires, cut = open_tab("about:blank"), [], []

    def connect(wire):
        if not cut:
            wires.append((wire, wire.connect_to_server()))

    tab.page.route_web_socket("**/_stcore/stream", connect)
    tab.page.goto(server)
    tab.expect_stage(0)
    add_a_point(tab, (3, 2), 161)
    cut.append(True)
    # The old wire takes what it is sent, and passes none of it on.
    wires[0][0].on_message(lambda message: None)
    for x in (3.5, 4):
        tab.click_at(x, 2)
    expect(tab.page.get_by_text("Waiting for the server")).to_be_visible()
    cut.clear()
    if reload:
        tab.page.reload()
    else:
        for end in wires[0]:
            end.close()
    tab.until(lambda: len(tab.drawn()) == 123 and len(tab.scene().points.data) == 163, seconds=60)
    assert tab.scene().points.data.X[-3:, 0] == pytest.approx([3, 3.5, 4], abs=0.05)
    expect(tab.page.get_by_text("Waiting for the server")).to_be_hidden()


def test_the_stage_outlasts_a_change_of_dataset_and_a_reload_during_play(app):
    app.press("Next stage", "Next stage", "Next stage")
    app.dataset("Moons")
    expect(app.page.get_by_role("heading", level=1)).to_have_text("Moons")
    app.expect_stage(0)
    app.press("Undo")
    app.expect_stage(3)
    app.press("Redo")
    app.until(lambda: app.scene().title == "Moons")
    app.press("Play")
    stage = app.page.locator(".op-explorer")
    app.until(lambda: int(stage.get_attribute("data-stage")) >= 2)
    app.page.reload()
    expect(app.page.get_by_role("heading", level=1)).to_have_text("Moons")
    app.until(lambda: int(stage.get_attribute("data-stage")) >= 2)

"""The site as one page: its addresses, its one worker, its embeds, and its use offline."""

import shutil
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from optprec_ui.assets import STATIC
from optprec_ui.hosts.cli.main import main
from optprec_ui.scene.edits import add
from optprec_ui.scene.links import from_link, link_in, to_link
from optprec_ui.scene.model import default_recipe, gallery_scene
from optprec_ui.scene.storage import to_json
from optprec_ui.views.challenges.catalogue import catalogue
from tests.support import harness

TEACHERS = "<b>Ring</b> & </script>"


def heading(tab):
    return expect(tab.page.get_by_role("heading", level=1))


def follow(tab, name):
    if name == TEACHERS:
        tab.page.get_by_text("Scenes", exact=True).click()
    tab.page.get_by_role("link", name=name, exact=True).click()


@pytest.fixture
def without_python(site, open_tab):
    """A tab in which Python never arrives, until its routes are dropped."""
    tab = open_tab("about:blank")
    tab.page.context.route("**/python.bin", lambda route: route.abort())
    return tab


def test_one_worker_serves_every_page_and_back_retraces_them(site, open_tab):
    tab, workers = open_tab("about:blank"), []
    tab.page.on("worker", lambda worker: workers.append(worker))
    tab.page.goto(f"{site}index.html")
    tab.draw_with("Add")
    tab.click_at(3, 2)
    tab.until(lambda: 161 in tab.drawn())
    follow(tab, "Mean precision")
    follow(tab, "Challenges")
    tab.press(catalogue()[2].title)
    tab.switch("RBF")
    tab.press("Next challenge")
    heading(tab).to_have_text(catalogue()[3].title)
    follow(tab, TEACHERS)
    tab.expect_stage(2)
    tab.dataset("Moons")
    heading(tab).to_have_text("Moons")
    follow(tab, TEACHERS)
    heading(tab).to_have_text(TEACHERS)
    titles = [each.title for each in catalogue()[3:1:-1]]
    for title in ("Moons", *titles, "Challenges", "Mean precision", "Touching clouds"):
        tab.page.go_back()
        heading(tab).to_have_text(title)
    tab.until(lambda: 161 in tab.drawn())
    assert len(workers) == 1
    tab.page.goto(site)
    tab.until(lambda: 161 in tab.drawn())


def test_share_gives_a_link_before_python_is_there(site, without_python):
    tab, field = without_python, without_python.page.get_by_role("textbox", name="The link")
    tab.page.goto(f"{site}week-1/")
    tab.expect_stage(2)
    tab.press("Share")
    expect(field).to_have_value(f"{site}week-1/")
    tab.press("Close", "Next stage", "Share")
    expected = replace(gallery_scene(default_recipe("ring")), title=TEACHERS, stage=3)
    assert from_link(link_in(field.input_value())) == expected


def test_a_move_made_while_python_loads_outlasts_a_reload(site, without_python):
    tab = without_python
    tab.page.goto(f"{site}challenges/#3")
    tab.switch("RBF")
    tab.page.reload()
    heading(tab).to_have_text(catalogue()[2].title)
    tab.page.context.unroute_all(behavior="ignoreErrors")
    tab.page.reload()
    expect(tab.page.get_by_role("region", name="Challenge", exact=True)).to_contain_text("Solved")


def test_an_embed_fits_a_phone_waits_to_be_touched_and_can_be_reset(site, open_tab):
    tab = open_tab(f"{site}?embed", viewport={"width": 360, "height": 680})
    tab.expect_stage(0)
    assert tab.page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    expect(tab.plot()).to_be_in_viewport(ratio=1)

    tab.page.goto(to_link(add(gallery_scene(), [3, 2], True), f"{site}week-1/?embed", "#"))
    expect(tab.button("Start")).to_be_visible()
    assert not tab.page.workers
    tab.press("Start")
    tab.expect_stage(0)
    tab.draw_with("Add")
    tab.click_at(3, 1)
    tab.until(lambda: max(tab.drawn()) == 162)
    tab.page.reload()
    tab.until(lambda: tab.plot().count() and max(tab.drawn(), default=0) == 162)
    tab.press("Reset")
    tab.until(lambda: max(tab.drawn()) == 161)


def test_it_opens_offline_and_the_next_visit_gets_a_rebuilt_site(
    scripts_folder, open_tab, tmp_path
):
    shutil.copytree(scripts_folder / "my" / "course", folder := tmp_path / "course")
    (week := tmp_path / "Week 1.json").write_bytes(to_json(replace(gallery_scene(), title="New")))
    is_kept = """caches.match(location.href, {
      cacheName: `optprec ${location.origin}/ ${document.documentElement.dataset.build}`,
    }).then(Boolean)"""
    command = harness.file_server_command(folder)
    with harness.serving(tmp_path / "log", command) as server:
        tab = open_tab(f"{server.address}/week-1/")
        tab.until(lambda: tab.page.evaluate("Boolean(navigator.serviceWorker.controller)"), 120)
        main(["site", str(folder), str(week)])
        # The open page goes on with its own build, whose files the server has dropped.
        follow(tab, "Explorer")
        heading(tab).to_have_text("Touching clouds")
        follow(tab, TEACHERS)
        heading(tab).to_have_text(TEACHERS)
        tab.page.goto("about:blank")
        tab.page.goto(f"{server.address}/week-1/")
        heading(tab).to_have_text("New")
        settled = "navigator.serviceWorker.ready.then((r) => !r.installing && !r.waiting)"
        tab.until(lambda: tab.page.evaluate(is_kept) and tab.page.evaluate(settled), 120)
    tab.page.context.new_cdp_session(tab.page).send("Network.clearBrowserCache")
    tab.page.goto(f"{server.address}/mean_precision/#ties")
    expect(tab.page.locator(".op-essay")).to_have_count(7)
    tab.page.goto(f"{server.address}/week-1/index.html")
    heading(tab).to_have_text("New")
    tab.dataset("Moons")
    heading(tab).to_have_text("Moons", timeout=120_000)


def test_shortcuts_reach_a_view_inside_a_shadow_dom(site, open_tab):
    tab = open_tab(f"{site}licences/")
    tab.page.context.route(
        "**/static/**", lambda r: r.fulfill(path=STATIC / r.request.url.split("/static/")[1])
    )
    tab.page.evaluate(
        """async () => {
          const keys = await import("/static/figures/keys.js");
          const shadow = document.querySelector("footer").attachShadow({ mode: "open" });
          shadow.innerHTML = "<div><button>Inside</button><input></div>";
          keys.confineShortcuts(shadow.firstChild);
          window.heard = [];
          keys.onShortcut(({ key }) => () => heard.push(key), new AbortController().signal);
        }"""
    )
    tab.button("Inside").press("a")
    tab.page.get_by_role("textbox").press("b")
    tab.page.get_by_role("link", name="Explorer").press("c")
    assert tab.page.evaluate("heard") == ["a"]

"""The built course site, on a plain file server."""

import csv
from dataclasses import asdict, replace
from itertools import product

import numpy as np
import pytest
from playwright.sync_api import expect

from optprec_core import OptPrecClassifier
from optprec_core.cascade.settings import Settings
from optprec_core.gallery import GALLERY
from optprec_ui.notation import unlinked
from optprec_ui.scene.links import from_link, link_in
from optprec_ui.scene.model import default_recipe, gallery_scene
from optprec_ui.scene.storage import to_json
from optprec_ui.views.challenges.catalogue import catalogue
from optprec_ui.views.explorer import Explorer
from optprec_ui.views.explorer.overlays import OVERLAYS
from tests.support import harness

FIXTURES = harness.ROOT / "tests" / "ui" / "fixtures"
ROWS = "".join(f"{i + 1},{i % 7}.5,{i % 5},{'ill' if i % 7 > 4 else 'well'}\n" for i in range(40))


@pytest.fixture
def visitor(site, open_tab):
    tab = open_tab(site)
    tab.expect_stage(0)
    return tab


def stage_table(tab):
    tab.press("Export")
    with tab.download("Stage table (CSV)").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    tab.press("Close")
    return rows


def expect_the_librarys_stages(tab, scene):
    data, rows = scene.points.training, stage_table(tab)
    stages = OptPrecClassifier(**asdict(scene.settings)).fit(data.X, data.y).stages_
    removed = [str(data.row_ids[stage.removed]) for stage in stages[:-1]]
    assert [row["removed"] for row in rows] == [*removed, ""], scene.settings
    assert [int(row["captured"]) for row in rows] == [len(stage.captured) for stage in stages]
    objectives = [float(row["objective"]) for row in rows]
    assert objectives == pytest.approx([stage.objective for stage in stages], rel=1e-6)


def link_of(tab, button="Share"):
    tab.press(button)
    link = tab.page.get_by_role("textbox", name="The link").input_value()
    tab.press("Close")
    return link


@pytest.mark.filterwarnings("ignore::optprec_core.CascadeWarning")
def test_every_example_program_and_kernel_gives_the_librarys_stages(visitor):
    for anchor, kernel in product((True, False), ("linear", "rbf")):
        for name, example in GALLERY.items():
            visitor.dataset(example.title)
            expect(visitor.page.get_by_role("heading", level=1)).to_have_text(example.title)
            # Some examples put the settings back.
            visitor.switch("Anchored" if anchor else "Paper's")
            visitor.switch("Linear" if kernel == "linear" else "RBF")
            scene = gallery_scene(default_recipe(name))
            settings = replace(scene.settings, anchor=anchor, kernel=kernel)
            expect_the_librarys_stages(visitor, replace(scene, settings=settings))


def test_stepping_needs_no_python_and_a_stroke_made_meanwhile_is_kept(site, open_tab):
    tab, held = open_tab("about:blank"), []
    tab.page.context.route("**/python.bin", lambda route: held.append(route))
    tab.page.goto(site)
    tab.expect_stage(0)
    tab.press("Next stage")
    tab.expect_stage(1)
    expect(tab.page.get_by_text("Loading Python")).to_be_visible()
    before = len(tab.drawn())
    tab.draw_with("Add")
    tab.click_at(0.5, 2)
    tab.until(lambda: held)[0].continue_()
    tab.until(lambda: len(tab.drawn()) == before + 1)
    tab.expect_stage(1)
    scene = tab.scene()
    assert scene.points.data.X[-1] == pytest.approx([0.5, 2], abs=0.05)
    expect_the_librarys_stages(tab, scene)
    assert from_link(link_in(tab.page.url)).points == scene.points

    # After a reload it is all there, again before Python is.
    tab.page.reload()
    tab.expect_stage(1)
    assert len(tab.drawn()) == before + 1


def test_the_first_plot_does_not_wait_for_a_worker_that_fails(site, open_tab):
    tab = open_tab("about:blank")
    tab.page.context.route("**/worker.js", lambda route: route.abort())
    tab.page.goto(site)
    tab.expect_stage(0)
    expect(tab.page.get_by_text("Python did not load")).to_be_visible()


def test_a_download_that_fails_can_be_tried_again(site, open_tab):
    tab = open_tab("about:blank")
    tab.page.context.route("**/wheels.bin", lambda route: route.abort(), times=1)
    tab.page.goto(site)
    tab.dataset("Ring")
    expect(tab.page.get_by_text("Python did not load")).to_be_visible()
    tab.press("Try again")
    expect(tab.page.get_by_role("heading", level=1)).to_have_text("Ring")


def test_the_rule_of_gain_and_the_direct_line_need_no_scipy(visitor):
    scene = gallery_scene(replace(default_recipe("eights"), pixels=True, size=200))
    scene = replace(scene, title="Pixels", overlays=frozenset({"best_line"}))
    visitor.open_scene(scene)
    expect(visitor.page.locator(".op-aside")).to_contain_text("found has mean precision 1.000")
    visitor.dataset("Two clusters of positives")
    visitor.switch("Gain")
    expect(visitor.page.locator(".op-program")).to_have_text("anchored · by gain")
    scene = gallery_scene(default_recipe("clusters"))
    expect_the_librarys_stages(visitor, replace(scene, settings=Settings(removal="gain")))


def test_what_needs_more_than_the_cascade_works_there_too(visitor):
    scene = replace(gallery_scene(), title="All overlays", overlays=frozenset(OVERLAYS))
    visitor.open_scene(scene)
    film = Explorer(scene).view().film
    expect(visitor.page.locator(".op-aside")).to_contain_text(unlinked(film["frames"][0]["aside"]))
    visitor.press("Choices")
    expect(visitor.page.locator(".op-map-sheet")).to_be_visible()
    visitor.press("Choices")
    visitor.page.get_by_text("Inspector", exact=True).click()
    for name, text in {
        "This program": "weights",
        "Duals and slacks": "slack",
        "What if": "",
    }.items():
        visitor.page.get_by_role("tab", name=name).click()
        expect(visitor.page.get_by_role("tabpanel")).to_contain_text(text)
    field = visitor.page.get_by_label("Id of the negative")
    field.fill("0")
    visitor.press("Remove it instead")
    expect(visitor.page.get_by_text("That is not a training negative")).to_be_visible()
    field.fill("64")
    visitor.press("Remove it instead")
    visitor.until(lambda: visitor.scene().forced == ((0, 64),))
    visitor.page.get_by_role("tab", name="Points").click()
    visitor.press("Edit")
    visitor.page.get_by_label("x₁ of point 1", exact=True).fill("2,25")
    visitor.press("Apply changes")
    visitor.until(lambda: visitor.scene().points.data.X[0, 0] == 2.25)

    visitor.switch("RBF")
    visitor.in_menu("Settings").get_by_role("button", name="Cross-validate γ").click()
    visitor.until(lambda: visitor.scene().settings.gamma != "scale")
    visitor.press("Export")
    assert visitor.download("Figures at this stage (PNG)").read_bytes().startswith(b"\x89PNG")
    page = visitor.download("Player for slides, offline (HTML)").read_text("utf-8")
    visitor.page.goto("about:blank")
    visitor.page.set_content(page)
    visitor.expect_stage(0)


def test_a_plain_csv_and_a_bundled_set_are_opened_and_a_bad_file_costs_nothing(visitor):
    dialog = visitor.page.get_by_role("dialog")
    visitor.upload("rows.csv", f"id,<i>a</i>,b,state\n{ROWS}".encode())
    expect(dialog).to_contain_text("10 positives among 40 rows, 2 features")
    visitor.upload("book.xlsx", b"PK\x03\x04\x00\xff")
    expect(dialog).to_contain_text("book.xlsx cannot be used")
    visitor.press("Explore")
    expect(dialog).to_have_count(0)
    scene = visitor.scene()
    assert scene.points.data.feature_names == ("<i>a</i>", "b")
    expect_the_librarys_stages(visitor, scene)
    visitor.press("Your data")
    dialog.locator("select").first.select_option(label="Handwritten digits: the eights")
    expect(dialog).to_contain_text("174 positives among 1,797 rows, 64 features")
    visitor.press("Explore")
    expect(visitor.page.get_by_role("heading", level=1)).to_contain_text("Handwritten")


def test_a_challenge_is_solved_kept_and_handed_in(site, open_tab):
    student, ruin = open_tab(f"{site}challenges/"), catalogue()[1]
    card = student.page.get_by_role("region", name="Challenge", exact=True)
    student.press(ruin.title)
    expect(card).to_contain_text(ruin.task)
    student.until(student.drawn)
    data = ruin.start.points.training
    start, end = (data.X[side].mean(axis=0) for side in (~data.y, data.y))
    student.drag(data.X[~data.y][data.X[~data.y, 0].argmin()], end + 0.2 * (end - start))
    expect(card).to_contain_text("Solved")
    link = link_of(student, "Hand in")
    student.press("All challenges")
    expect(student.page.get_by_text("1 of 10 solved")).to_be_visible()
    student.press(f"{ruin.title}, solved")
    expect(card).to_contain_text("Solved")
    student.press("Next challenge")
    expect(card).to_contain_text(catalogue()[2].task)

    # Whichever page of whichever host it is given to.
    for address in (f"/#scene={link_in(link)}", f"{site}#scene={link_in(link)}"):
        teacher = open_tab(address).page
        expect(teacher.get_by_role("region", name="Challenge", exact=True)).to_contain_text(
            "Solved"
        )
        expect(teacher.get_by_text(ruin.code)).to_be_visible()
        assert "/challenges" in teacher.url


def test_links_cross_each_way_and_the_first_releases_open(site, open_tab):
    released = (FIXTURES / "link-v1.txt").read_text().strip().split("scene=")[-1]
    expected = Explorer(from_link(released)).view().scene
    tab = open_tab(f"{site}?scene={released}")
    assert replace(tab.scene(), stage=expected.stage) == expected
    assert "?" not in tab.page.url
    link = link_of(tab)
    assert link.startswith(f"{site}#scene=")

    app = open_tab(link.replace(site, "/"))
    expect(app.page.get_by_role("heading", level=1)).to_have_text(expected.title)
    app.dataset("Ring")
    expect(app.page.get_by_role("heading", level=1)).to_have_text("Ring")
    app.press("Share")
    expect(app.page.get_by_role("img", name="The link as a QR code")).to_be_visible()
    tab.press("Your data")
    tab.page.get_by_label("Or paste rows").fill(app.page.locator("code").inner_text())
    tab.press("Read")
    expect(tab.page.get_by_role("heading", level=1)).to_have_text("Ring")

    tab.page.evaluate("link => { location.hash = link }", f"#scene={released[:-9]}")
    expect(tab.page.get_by_text("This link is damaged")).to_be_visible()
    expect(tab.page.get_by_role("heading", level=1)).to_have_text("Ring")


def test_a_teachers_scenes_have_short_addresses_and_can_be_embedded(site, open_tab):
    tab = open_tab(f"{site}mean_precision/")
    tab.page.get_by_text("Scenes", exact=True).click()
    tab.page.get_by_role("link", name="<b>Ring</b> & </script>").click()
    tab.expect_stage(2)
    assert link_of(tab) == f"{site}week-1/" == tab.page.url
    tab.press("Share")
    frame = tab.page.get_by_role("textbox", name="The HTML").input_value()
    tab.page.goto(f"{site}licences/")
    expect(tab.page.get_by_role("main")).to_contain_text("Mozilla Public License")
    tab.page.set_content(frame)
    inner = tab.page.frame_locator("iframe")
    expect(inner.locator(".op-explorer")).to_have_attribute("data-stage", "2")
    expect(inner.get_by_role("navigation")).to_be_hidden()
    assert not tab.page.workers
    assert tab.page.frames[1].evaluate("document.documentElement.scrollHeight <= innerHeight")

    tab.page.goto(f"{site}challenges/")
    wrong = {"name": "rows.csv", "mimeType": "text/csv", "buffer": ROWS.encode()}
    tab.page.locator("input[type=file]").set_input_files(wrong)
    expect(tab.page.get_by_role("alert")).to_contain_text("rows.csv holds no challenge")
    tab.press("Homework")
    tab.switch("RBF")
    expect(tab.page.get_by_role("region", name="Challenge", exact=True)).to_contain_text("Solved")


def test_the_essay_has_its_figures_and_needs_no_python(site, open_tab):
    tab = open_tab(f"{site}mean_precision/#ties", viewport=harness.PHONE)
    expect(tab.page.locator(".op-essay")).to_have_count(7)
    expect(tab.page.get_by_role("heading", name="6. Ties can raise the score")).to_be_in_viewport()
    for figure in tab.page.locator("[data-figure]").all():
        figure.scroll_into_view_if_needed()
        expect(figure.locator(".main-svg").first).to_be_attached()
    says = tab.page.locator("[data-figure=imbalance] .op-essay-says")
    before = says.inner_text()
    tab.page.get_by_role("radio").last.check()
    expect(says).not_to_have_text(before)
    assert tab.page.locator("math mfrac").count() == 1
    assert tab.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert not tab.page.workers


def test_a_long_fit_is_stopped_and_a_dead_worker_is_replaced(visitor):
    scene = gallery_scene(replace(default_recipe("overlap"), size=5000, noise=3.0))
    scene = replace(scene, settings=replace(scene.settings, max_stages=1000, kernel="rbf"))
    visitor.upload("long.json", to_json(scene))
    expect(visitor.page.get_by_text("of at most 1000 stages")).to_contain_text("Solved")
    visitor.press("Stop")
    expect(visitor.button("Go on")).to_be_visible()
    assert 0 < visitor.scene().stop_after < 1000

    visitor.switch("Linear")
    expect(visitor.page.get_by_text("of at most 1000 stages")).to_be_visible()
    visitor.page.workers[0].evaluate("() => { setTimeout(() => { for (;;); }) }")
    visitor.press("Stop")
    expect(visitor.page.get_by_text("Python was restarted")).to_be_visible()
    visitor.until(lambda: visitor.scene().settings.kernel == "linear")
    assert np.array_equal(visitor.scene().points.data.X, scene.points.data.X)

    visitor.open_scene(replace(gallery_scene(), title="Small"))
    before = len(visitor.drawn())
    visitor.page.workers[-1].evaluate("() => { setTimeout(() => self.close()) }")
    visitor.draw_with("Add")
    visitor.click_at(0.5, 2)
    visitor.until(lambda: len(visitor.drawn()) == before + 1, 60)
    assert visitor.scene().title == "Small"


def test_memory_levels_off_over_200_strokes(site, open_tab):
    tab = open_tab("about:blank")
    # Notes each WebAssembly memory as the worker makes it.
    spy = """self.memories = [];
    for (const name of ["instantiate", "instantiateStreaming"]) {
      const plain = WebAssembly[name];
      WebAssembly[name] = async (source, imports) => {
        const made = await plain(source, imports), { exports } = made.instance ?? made;
        const all = [exports, ...Object.values(imports ?? {})].flatMap(Object.values);
        memories.push(...all.filter((each) => each instanceof WebAssembly.Memory));
        return made;
      };
    }"""
    tab.page.context.route(
        "**/worker.js", lambda r: r.fulfill(response=(real := r.fetch()), body=spy + real.text())
    )
    tab.page.goto(site)
    tab.draw_with("Flip")
    devtools, sizes = tab.page.context.new_cdp_session(tab.page), []
    spots = [tab.pixel(*spot) for spot in list(tab.drawn().values())[:7]]

    def heap_in_use():
        """A frame that is drawn between the two calls adds its garbage, which is up to 3 MB."""
        tab.page.evaluate("new Promise((resolve) => requestAnimationFrame(resolve))")
        devtools.send("HeapProfiler.collectGarbage")
        return devtools.send("Runtime.getHeapUsage")["usedSize"]

    for stroke in range(1, 201):
        address = tab.page.url
        tab.page.mouse.click(*spots[stroke % 7])
        tab.until(lambda address=address: tab.page.url != address)
        if stroke % 100 == 0:
            listed = "[...new Set(memories)].map((memory) => memory.buffer.byteLength)"
            page = min(heap_in_use() for _ in range(5))
            sizes.append([page, *tab.page.workers[0].evaluate(listed)])
    assert len(sizes[0]) == 3, "the page, Python and HiGHS"
    assert (np.array(sizes[1]) <= 1.1 * np.array(sizes[0])).all(), sizes

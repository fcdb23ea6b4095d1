import shutil
import time
from dataclasses import replace

import pytest
from playwright.sync_api import LocatorAssertions, expect

from optprec_ui.hosts.cli.main import main
from optprec_ui.scene.model import default_recipe, gallery_scene
from optprec_ui.scene.storage import to_json
from optprec_ui.views.challenges.catalogue import challenge_of, opening_scene
from tests.support import harness
from tests.support.driver import Tab


@pytest.fixture(autouse=True)
def _patience(request, monkeypatch):
    """On the site one wait may span two starts of Python, which a busy machine makes slow."""
    host = getattr(request.node, "callspec", None) and request.node.callspec.params.get("host")
    seconds = 120 if host == "site" or "scripts_folder" in request.fixturenames else 30
    monkeypatch.setattr(Tab, "patience", seconds)
    expect.set_options(timeout=1000 * seconds)


@pytest.fixture(autouse=True)
def _wait_for_one_match(monkeypatch):
    """While Streamlit redraws, an element can stand beside its successor for a moment.

    Playwright fails at once on two matches. Here it waits for one, as for any other condition.
    """

    def waiting(assertion):
        def check(*arguments, **options):
            deadline = time.monotonic() + Tab.patience
            while True:
                try:
                    return assertion(*arguments, **options)
                except AssertionError as error:
                    if "strict mode violation" not in str(error) or time.monotonic() > deadline:
                        raise
                time.sleep(0.04)

        return check

    for name, assertion in list(vars(LocatorAssertions).items()):
        if name.startswith(("to_", "not_to_")):
            monkeypatch.setattr(LocatorAssertions, name, waiting(assertion))


@pytest.fixture(scope="session")
def browser(lacking):
    if not harness.find_chromium():
        lacking("no Chromium: install it, or name it in CHROMIUM")
    with harness.chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    log = tmp_path_factory.mktemp("server") / "log"
    with harness.serving(log) as server:
        yield server.address
    assert "Traceback" not in log.read_text(), log.read_text()


@pytest.fixture
def open_tab(browser, server):
    """Open tabs, each a new user's. Afterwards, none may have met an error or left the machine."""
    tabs = []

    def open_tab(address="/", **options):
        context = browser.new_context(**{"viewport": harness.PROJECTOR, **options})
        tabs.append(Tab(context.new_page()))
        tabs[-1].page.goto(server + address if address.startswith("/") else address)
        return tabs[-1]

    yield open_tab
    exceptions = sum(tab.page.get_by_test_id("stException").count() for tab in tabs)
    for tab in tabs:
        tab.page.context.close()
    assert not exceptions
    assert [fault for tab in tabs for fault in tab.faults] == []


@pytest.fixture
def app(open_tab):
    """The explorer, as it opens."""
    tab = open_tab()
    tab.expect_stage(0)
    return tab


@pytest.fixture(params=["projector", "small", "phone"])
def any_screen(request, open_tab):
    """The explorer, on each of three screens."""
    if request.param == "phone":
        return request.getfixturevalue("phone")
    tab = open_tab(viewport=getattr(harness, request.param.upper()))
    tab.expect_stage(0)
    return tab


@pytest.fixture
def phone(open_tab):
    tab = open_tab(viewport=harness.PHONE, has_touch=True, is_mobile=True)
    tab.expect_stage(0)
    return tab


@pytest.fixture(scope="session")
def scripts_folder(lacking, tmp_path_factory):
    """It holds a built site under a sub-path, with a teacher's scene, challenge and lesson."""
    if not shutil.which("npm"):
        lacking("no npm, which building the site needs")
    folder = tmp_path_factory.mktemp("site")
    ring = gallery_scene(default_recipe("ring"))
    scenes = {
        "Week 1.json": replace(ring, title="<b>Ring</b> & </script>", stage=2),
        "homework.json": opening_scene(challenge_of(ring, "one_stage", "Homework")),
    }
    for name, scene in scenes.items():
        (folder / name).write_bytes(to_json(scene))
    lesson = str(harness.ROOT / "examples/pumps.md")
    main(["site", str(folder / "my" / "course"), *(str(folder / name) for name in scenes), lesson])
    return folder


@pytest.fixture(scope="session")
def site(scripts_folder):
    """That site's address."""
    folder = scripts_folder
    with harness.serving(folder / "log", harness.file_server_command(folder)) as server:
        yield f"{server.address}/my/course/"
    assert '" 404 ' not in (log := (folder / "log").read_text())
    assert "scene=" not in log.replace("/course/?scene=", "")


@pytest.fixture
def overlap(app):
    """The explorer on an example with eight stages, of which some capture nothing."""
    app.dataset("Overlapping clouds")
    expect(app.page.get_by_role("heading", level=1)).to_have_text("Overlapping clouds")
    return app

import os
import subprocess
import sys
import venv

import pytest
from playwright.sync_api import expect

from optprec_ui.views.page_list import PAGES
from tests.support import harness

pytestmark = pytest.mark.install
# A plot, a ranking, a table or a list that only our own scripts can have drawn.
CONTENT = ".op-graph .trace, .op-strip [role=option], [data-contender] td, .op-challenge-list li"


def wheel(folder):
    build = [sys.executable, "-m", "build", "--wheel", "--outdir", folder, harness.ROOT]
    subprocess.run(build, check=True)
    return next(folder.glob("*.whl"))


def repository(folder):
    return f"git+{harness.ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, repository])
def test_a_clean_install_serves_every_page_from_cold(source, tmp_path, open_tab):
    venv.create(tmp_path / "env", with_pip=True)
    programs = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    subprocess.run([programs / "pip", "install", "--quiet", source(tmp_path)], check=True)
    (site,) = (tmp_path / "env").glob("**/site-packages")
    assert not {"app", "pages", "tests", "benchmarks"} & {path.stem for path in site.iterdir()}

    (tmp_path / "data.csv").write_text("x,y\n0,1\n1,1\n3,0\n5,0\n")
    fitted = subprocess.check_output(
        [programs / "optprec", "fit", tmp_path / "data.csv"], cwd=tmp_path
    )
    assert b"Every positive is captured" in fitted

    subprocess.run([programs / "optprec", "site", tmp_path / "course"], cwd=tmp_path, check=True)
    with harness.serving(tmp_path / "log", harness.file_server_command(tmp_path)) as server:
        tab = open_tab(f"{server.address}/course/")
        tab.dataset("Ring")
        expect(tab.page.get_by_role("heading", level=1)).to_have_text("Ring", timeout=90_000)
        tab.page.goto("about:blank")

    launch = [str(programs / "optprec"), "--no-browser", "--port"]
    for position, (stem, title, _) in enumerate(PAGES):
        with harness.serving(tmp_path / "log", launch, cwd=tmp_path) as server:
            page = open_tab(f"{server.address}/{stem if position else ''}").page
            expect(page.locator(CONTENT).first).to_be_attached(timeout=90_000)
            expect(page.locator("header a[aria-current]")).to_have_text(title)
            expect(page.get_by_test_id("stException")).to_have_count(0)
            page.goto("about:blank")
        assert "Traceback" not in (tmp_path / "log").read_text()

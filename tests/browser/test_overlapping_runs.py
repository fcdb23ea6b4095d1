"""Some hosts force `runner.fastReruns` on, and a run then starts before the last has ended."""

from playwright.sync_api import expect

from tests.support import harness
from tests.support.driver import long_scene


def test_strokes_during_a_long_fit_all_arrive_and_it_can_be_stopped(open_tab, tmp_path):
    *command, port_flag = harness.streamlit_command()
    with harness.serving(
        tmp_path / "log", [*command, "--runner.fastReruns=true", port_flag]
    ) as server:
        tab = open_tab(server.address)
        tab.expect_stage(0)
        tab.draw_with("Add")
        for pixel in [tab.pixel(1 + i / 10, 0) for i in range(15)]:
            tab.page.mouse.click(*pixel)
        tab.until(lambda: len(tab.scene().points.data) == 175)

        tab.upload("scene.json", long_scene())
        expect(tab.page.get_by_text("Solved")).to_be_visible()
        for _ in range(4):
            tab.page.keyboard.press("Control+Y")
        tab.press("Stop")
        expect(tab.button("Go on")).to_be_visible()
        tab.press("Last stage")
        expect(tab.sentence).to_contain_text("The fit was stopped here")
        tab.page.goto("about:blank")
    assert "Traceback" not in (tmp_path / "log").read_text()

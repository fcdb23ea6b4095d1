"""Film the real app for the README: `python -m benchmarks.animation` writes docs/explorer.gif."""

import io
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

from optprec_ui.views.explorer import Explorer
from tests.support import harness
from tests.support.driver import Tab

_FRAME_MILLISECONDS = 70
# The strip moves by CSS, which the page's false clock does not hold back.
_HOLD_THE_STRIP = """time => {
    for (const animation of document.getAnimations()) {
        animation.pause();
        animation.currentTime = time;
    }
}"""


def film(tab: Tab) -> list[tuple[Image.Image, int]]:
    """Ask why, step through the run, and drag a negative. Return the frames and their times."""
    page, frames = tab.page, []

    def shoot(milliseconds: int, wait: int = 1200) -> None:
        page.wait_for_timeout(wait)
        frames.append((Image.open(io.BytesIO(page.screenshot())).convert("RGB"), milliseconds))

    run = Explorer().view().run
    assert run
    page.wait_for_selector("[data-stage]")
    # The first frame is all that a reader sees who has animations turned off.
    tab.press("Why?")
    page.mouse.move(0, 0)
    shoot(3500)
    for degrees in (-4, -8, -12, -20, -12, 0):
        page.get_by_role("slider", name="Turn the line").fill(str(degrees))
        shoot(1500 if degrees in (-20, 0) else 300, wait=400)
    page.get_by_role("slider", name="Turn the line").blur()
    for _ in run.stages[1:]:
        page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 2)
        page.keyboard.press("ArrowRight")
        for frame in range(1, 5):
            page.clock.run_for(_FRAME_MILLISECONDS)
            page.evaluate(_HOLD_THE_STRIP, frame * _FRAME_MILLISECONDS)
            shoot(_FRAME_MILLISECONDS, wait=0)
        page.evaluate("document.getAnimations().forEach((animation) => animation.finish())")
        page.clock.resume()
        shoot(1800)
    tab.press("Why?")
    page.mouse.move(0, 0)
    shoot(2500)
    page.keyboard.press("Home")
    tab.draw_with("Move")
    shoot(600)
    x, y = tab.pixel(*run.training.X[run.stages[0].removed])
    page.mouse.move(x, y)
    page.mouse.down()
    for step in range(1, 8):
        page.mouse.move(x + 9 * step, y + 9 * step)
        shoot(300)
    page.mouse.up()
    shoot(1500)
    return frames


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        harness.serving(Path(folder, "log")) as server,
        harness.chromium() as browser,
    ):
        page = browser.new_page(viewport=harness.PROJECTOR)
        page.clock.install()
        page.goto(server.address)
        images, durations = zip(*film(Tab(page)), strict=True)
    # One palette for all frames, so that the file holds only what changes between them.
    samples = Image.fromarray(np.vstack(images[::4]))
    palette = samples.quantize(255, Image.Quantize.FASTOCTREE)
    first, *rest = (image.quantize(palette=palette, dither=Image.Dither.NONE) for image in images)
    target = harness.ROOT / "docs" / "explorer.gif"
    first.save(target, save_all=True, append_images=rest, duration=durations, loop=0)


if __name__ == "__main__":
    main()

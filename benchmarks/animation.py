"""Film the real app for the README: `python -m benchmarks.animation` writes docs/explorer.gif."""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page

from tests.support import harness

_PIXEL_OF_NEXT_TO_GO = """graph => {
    const { x, y } = graph.layout.annotations.at(-1), { xaxis, yaxis } = graph._fullLayout;
    const { left, top } = graph.getBoundingClientRect();
    return [left + xaxis._offset + xaxis.l2p(x), top + yaxis._offset + yaxis.l2p(y)];
}"""


def film(page: Page) -> list[tuple[Image.Image, int]]:
    """Step through the run, then drag a negative. Return each frame with its milliseconds."""
    frames = []

    def shoot(milliseconds: int) -> None:
        page.wait_for_timeout(1200)
        frames.append((Image.open(io.BytesIO(page.screenshot())).convert("RGB"), milliseconds))

    page.wait_for_selector("[data-stage]")
    shoot(1800)
    while page.get_by_role("button", name="Next stage").is_enabled():
        page.keyboard.press("ArrowRight")
        shoot(1100)
    page.keyboard.press("Home")
    page.get_by_role("button", name="Move", exact=True).click()
    shoot(600)
    x, y = page.locator("[data-plot=scatter] .op-graph").evaluate(_PIXEL_OF_NEXT_TO_GO)
    page.mouse.move(x, y)
    page.mouse.down()
    for step in range(1, 8):
        page.mouse.move(x + 9 * step, y + 11 * step)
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
        page.goto(server.address)
        images, durations = zip(*film(page), strict=True)
    # One palette for all frames, so that the file holds only what changes between them.
    palette = images[7].quantize(255, Image.Quantize.FASTOCTREE)
    first, *rest = (image.quantize(palette=palette, dither=Image.Dither.NONE) for image in images)
    target = harness.ROOT / "docs" / "explorer.gif"
    first.save(target, save_all=True, append_images=rest, duration=durations, loop=0)


if __name__ == "__main__":
    main()

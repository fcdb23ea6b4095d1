"""What the browser tests do to a page, in a user's terms."""

import json
import re
import time
from contextlib import suppress
from dataclasses import replace
from urllib.parse import urlsplit

import numpy as np
from playwright.sync_api import TimeoutError as PlaywrightTimeoutError
from playwright.sync_api import expect

from optprec_core.cascade.settings import Settings
from optprec_core.data.dataset import Dataset
from optprec_ui.scene.model import scene_of
from optprec_ui.scene.storage import from_json, to_json


def long_scene():
    """A scene file whose fit takes minutes."""
    rng, y = np.random.default_rng(0), np.arange(300_000) % 3 == 0
    data = Dataset(rng.normal(size=(len(y), 2)) + y[:, None], y, ("a", "b"), np.arange(len(y)) + 1)
    scene = replace(scene_of(data, "Long", ""), settings=Settings(max_stages=1000))
    return to_json(scene)


class Tab:
    patience = 30
    """In seconds."""

    def __init__(self, page):
        self.page = page
        page.set_default_timeout(1000 * self.patience)
        self.faults = []
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("request", self._check_request)

    def _check_request(self, request):
        url = urlsplit(request.url)
        if url.scheme in ("http", "https") and url.hostname != "127.0.0.1":
            self.faults.append(f"a request to {request.url}")

    def button(self, name):
        if name in ("Training", "Held out"):
            # For a user's own data each has its mean precision after its name.
            name = re.compile(rf"^{name}( [\d.]+)?$")
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, *names):
        for name in names:
            self.button(name).click()

    def draw_with(self, tool):
        self.button("Draw").or_(self.button(tool)).first.wait_for()
        if (
            self.button("Draw").count()
            and self.button("Draw").get_attribute("aria-expanded") == "false"
        ):
            self.press("Draw")
        self.press(tool)

    def in_menu(self, name):
        """Open one of the explorer's menus, unless it is open, and return its panel."""
        panel = self.page.get_by_role("group", name=f"{name} menu")
        if not panel.is_visible():
            self.press(name)
        return panel

    def switch(self, option):
        self.in_menu("Settings").get_by_role("radio", name=option).click()
        self.page.keyboard.press("Escape")

    def dataset(self, title):
        self.page.get_by_role("combobox", name="Dataset").select_option(label=title)

    def open_scene(self, scene):
        self.upload("scene.json", to_json(scene))
        expect(self.page.get_by_role("dialog")).to_have_count(0)
        expect(self.page.get_by_role("heading", level=1)).to_have_text(scene.title)

    def at_rest(self):
        expect(self.page.locator(".op-explorer")).to_have_attribute("data-moving", "false")

    def plot(self, name="scatter"):
        return self.page.locator(f"[data-plot={name}]")

    @property
    def tip(self):
        return self.page.locator(".op-pointed")

    def touch(self, *moments):
        """Put fingers down at the first moment's pixels, move them through the rest, and lift."""
        device = self.page.context.new_cdp_session(self.page)
        for i, pixels in enumerate([*moments, []]):
            kind = "touchEnd" if not pixels else "touchMove" if i else "touchStart"
            points = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(pixels)]
            device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def choose(self, label, option):
        box = self.page.get_by_role("combobox", name=label)

        # Streamlit's list closes if the page scrolls, as it may to bring the box into view.
        def chosen():
            if box.get_attribute("aria-expanded") != "true":
                box.click()
            with suppress(PlaywrightTimeoutError):
                self.page.get_by_role("option", name=option).click(timeout=5000)
                return True

        self.until(chosen)

    def upload(self, name, content):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        place = self.page.get_by_test_id("stSidebar")
        if self.button("Your data").count():
            place = self.page.get_by_role("dialog")
            if not place.count():
                self.press("Your data")
        # A run that is under way is about to replace the drop zone.
        if (app := self.page.get_by_test_id("stApp")).count():
            expect(app).to_have_attribute("data-test-script-state", "notRunning")
        place.locator("input[type=file]").set_input_files(file)

    def download(self, name):
        with self.page.expect_download() as arriving:
            self.press(name)
        return arriving.value.path()

    @property
    def sentence(self):
        return self.page.locator(".op-sentence")

    def expect_stage(self, stage):
        expect(self.page.locator(".op-explorer")).to_have_attribute("data-stage", str(stage))

    def until(self, condition, seconds=0):
        """Wait for a condition to give something true, and return that."""
        deadline = time.monotonic() + max(seconds, self.patience)
        while not (outcome := condition()):
            assert time.monotonic() < deadline, "the page never got there"
            self.page.wait_for_timeout(40)
        return outcome

    def graph(self, plot="scatter"):
        return self.page.locator(f"[data-plot={plot}] .op-graph")

    def traces(self, plot="scatter"):
        """What is drawn now."""
        listed = "(_, value) => ArrayBuffer.isView(value) ? [...value] : value"
        return json.loads(self.plot(plot).evaluate(f"n => JSON.stringify(n.plot.traces, {listed})"))

    def trace(self, name, plot="scatter"):
        named = [trace for trace in self.traces(plot) if trace.get("name") == name]
        return next(
            (trace for trace in named if trace.get("visible", True)), next(iter(named), None)
        )

    def drawn(self, plot="scatter"):
        """Where each point on show is, by id."""
        return {
            point: (x, y)
            for trace in self.traces(plot)
            if trace.get("$ids")
            for point, x, y in zip(trace["$ids"], trace["x"], trace["y"], strict=True)
        }

    def ranges(self, plot="scatter"):
        return self.graph(plot).evaluate("g => [g.layout.xaxis.range, g.layout.yaxis.range]")

    def pixel(self, x, y, plot="scatter"):
        """Find a spot on the screen by Plotly's own reckoning, not the app's."""
        return self.graph(plot).evaluate(
            """(g, [x, y]) => {
                const { left, top } = g.getBoundingClientRect(), { xaxis, yaxis } = g._fullLayout;
                return [left + xaxis._offset + xaxis.l2p(x), top + yaxis._offset + yaxis.l2p(y)];
            }""",
            [x, y],
        )

    def click_at(self, x, y, plot="scatter"):
        self.page.mouse.click(*self.pixel(x, y, plot))

    def drag(self, start, end, plot="scatter", release=True):
        self.page.mouse.move(*self.pixel(*start, plot))
        self.page.mouse.down()
        self.page.mouse.move(*self.pixel(*end, plot), steps=8)
        if release:
            self.page.mouse.up()

    def scene(self):
        """The scene, as the tab has stored it."""
        stored = """sessionStorage.getItem('optprec-scene')
            ?? sessionStorage.getItem(`optprec-site:${location.pathname}-scene`)"""
        return from_json(self.until(lambda: self.page.evaluate(stored)))

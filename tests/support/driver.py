"""What the browser tests do to a page, in a user's terms."""

import json
import time
from dataclasses import replace
from urllib.parse import urlsplit

import numpy as np
from playwright.sync_api import expect

from optprec_core.dataset import Dataset
from optprec_core.explain.run import Settings
from optprec_ui.scene.model import scene_of
from optprec_ui.scene.storage import from_json, to_json


def long_scene():
    """A scene file whose fit takes minutes."""
    rng, y = np.random.default_rng(0), np.arange(300_000) % 3 == 0
    data = Dataset(rng.normal(size=(len(y), 2)) + y[:, None], y, ("a", "b"), np.arange(len(y)) + 1)
    scene = replace(scene_of(data, "Long", ""), settings=Settings(max_stages=1000))
    return to_json(scene)


class Tab:
    def __init__(self, page):
        self.page = page
        self.faults = []
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("request", self._check_request)

    def _check_request(self, request):
        url = urlsplit(request.url)
        if url.scheme in ("http", "https") and url.hostname != "127.0.0.1":
            self.faults.append(f"a request to {request.url}")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, *names):
        for name in names:
            self.button(name).click()

    def draw_with(self, tool):
        self.press(tool)

    def choose(self, label, option):
        self.page.get_by_role("combobox", name=label).click()
        self.page.get_by_role("option", name=option).click()

    def upload(self, name, content):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        self.page.get_by_test_id("stSidebar").locator("input[type=file]").set_input_files(file)

    def download(self, name):
        with self.page.expect_download() as arriving:
            self.press(name)
        return arriving.value.path()

    @property
    def sentence(self):
        return self.page.locator(".op-sentence")

    def expect_stage(self, stage):
        expect(self.page.locator(".op-explorer")).to_have_attribute("data-stage", str(stage))

    def until(self, condition, seconds=30):
        """Wait for a condition to give something true, and return that."""
        deadline = time.monotonic() + seconds
        while not (outcome := condition()):
            assert time.monotonic() < deadline, "the page never got there"
            self.page.wait_for_timeout(40)
        return outcome

    def graph(self, plot="scatter"):
        return self.page.locator(f"[data-plot={plot}] .op-graph")

    def traces(self, plot="scatter"):
        """What Plotly is drawing now."""
        listed = "(_, value) => ArrayBuffer.isView(value) ? [...value] : value"
        return json.loads(self.graph(plot).evaluate(f"g => JSON.stringify(g.data ?? [], {listed})"))

    def trace(self, name, plot="scatter"):
        return next((trace for trace in self.traces(plot) if trace.get("name") == name), None)

    def drawn(self, plot="scatter"):
        """Where each point on show is, by id."""
        return {
            point: (x, y)
            for trace in self.traces(plot)
            if "$ids" in trace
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
        stored = "sessionStorage.getItem('optprec-scene')"
        return from_json(self.until(lambda: self.page.evaluate(stored)))

"""What the tests of access ask of a page: axe-core's rules, and work by keys alone."""

from playwright.sync_api import expect

from .harness import ROOT

AXE = ROOT / "node_modules/axe-core/axe.min.js"
_RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
_SIDEWAYS = """() => [...document.querySelectorAll("html, body *")].filter(node => {
    const scrolls = node.matches("html") || /auto|scroll/.test(getComputedStyle(node).overflowX);
    const excused = node.querySelector(":scope > table, :scope > .op-map-sheet")
        || node.matches("table, textarea, pre, math");
    const onScreen = node.getBoundingClientRect().right > 1;
    return onScreen && scrolls && !excused && node.scrollWidth > node.clientWidth + 1;
}).map(node => node.outerHTML.slice(0, 120))"""
_CUT_OFF = """() => [...document.querySelectorAll(".op-root :is(button, select, input, p)")]
    .filter(node => !node.closest("table, .op-map-sheet"))
    .filter(node => {
        const { left, right, width } = node.getBoundingClientRect();
        return width > 1 && (left < -1 || right > innerWidth + 1);
    }).map(node => node.outerHTML.slice(0, 120))"""


def violations(tab, part="html"):
    """What axe-core finds serious or critical, once the page is still."""
    tab.page.mouse.move(0, 0)
    still = "document.getAnimations().every(each => each.playState !== 'running')"
    tab.until(
        lambda: tab.page.evaluate(still) and not tab.page.locator("[data-stale=true]").count()
    )
    if not tab.page.evaluate("'axe' in window"):
        tab.page.evaluate(AXE.read_text("utf-8"))
    options = {"runOnly": _RULES, "resultTypes": ["violations"]}
    found = tab.page.evaluate("given => axe.run(...given)", [part, options])["violations"]
    return [
        f"{rule['id']}: {node['html'][:160]} {node['failureSummary'][:260]}"
        for rule in found
        if rule["impact"] in ("serious", "critical")
        for node in rule["nodes"][:3]
    ]


def overflows(tab):
    """What scrolls sideways, other than a table or the map, and what is cut off."""
    return tab.page.evaluate(_SIDEWAYS) + tab.page.evaluate(_CUT_OFF)


def plots_without_words(tab):
    """The plots whose description is no more than their title."""
    return tab.page.evaluate(
        """[...document.querySelectorAll("[data-plot]")]
            .filter(({ plot }) => plot.graph.layout && !plot.graph.ariaLabel?.includes(": "))
            .map(({ dataset }) => dataset.plot)"""
    )


class Keys:
    """A user with no pointer. The focus is never set: it is reached by Tab."""

    def __init__(self, tab):
        self.tab, self.keyboard = tab, tab.page.keyboard

    def press(self, *keys):
        for key in keys:
            self.keyboard.press(key)

    def reach(self, target):
        target.wait_for()
        before = "node => node.compareDocumentPosition(document.activeElement) & 4"
        for _ in range(80):
            if target.evaluate("node => node === node.getRootNode().activeElement"):
                expect(target).to_be_in_viewport()
                return
            self.press("Shift+Tab" if target.evaluate(before) else "Tab")
        raise AssertionError(f"Tab never gets to {target}")

    def use(self, *names):
        for name in names:
            self.reach(self.tab.button(name))
            self.press("Enter")

    def go_to(self, point):
        self.reach(self.tab.graph())
        # Or else it would continue the last id.
        self.press("Shift+ArrowUp")
        self.keyboard.type(str(point))
        assert self.spot() == self.tab.drawn()[point]

    def spot(self):
        return tuple(self.tab.plot().evaluate("node => node.plot.cursor.spot"))

    def steer(self, spot):
        """Go to a spot, while a tool wants one."""
        self.reach(self.tab.graph())
        self.press("Shift+ArrowUp", "Shift+ArrowDown")
        for axis, ways in enumerate([("Left", "Right"), ("Down", "Up")]):
            low, high = self.tab.ranges()[axis]
            hundredths = round(100 * (spot[axis] - self.spot()[axis]) / (high - low))
            key, (tens, ones) = f"Arrow{ways[hundredths > 0]}", divmod(abs(hundredths), 10)
            self.press(*[key] * tens, *[f"Shift+{key}"] * ones)

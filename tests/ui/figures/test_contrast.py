"""The contrast of text and marks, by WCAG's formula. axe-core cannot see into a canvas."""

import re

import numpy as np
import pytest

from optprec_ui.assets import STATIC
from optprec_ui.figures import style
from optprec_ui.views.discriminants.contenders import CONTENDERS

TEXT = (
    "TEXT",
    "MUTED",
    "POSITIVE",
    "NEGATIVE",
    "SUPPORT",
    "HELD_OUT",
    "PEER",
    "OTHER_MODEL",
    "BEST",
)


def luminance(colour):
    channels = np.array(list(bytes.fromhex(colour[1:].ljust(6, "f")))) / 255
    linear = np.where(channels <= 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4)
    return linear @ [0.2126, 0.7152, 0.0722]


def contrast(*pair):
    low, high = sorted(map(luminance, pair))
    return (high + 0.05) / (low + 0.05)


def least_on_paper(themed):
    colours, papers = (re.findall(r"#\w{6}", each) for each in (themed, style.PAPER))
    return min(map(contrast, colours, papers))


def test_the_formula_gives_the_known_values():
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    assert contrast("#767676", "#ffffff") == pytest.approx(4.54, abs=0.005)


@pytest.mark.parametrize("name", TEXT)
def test_a_colour_that_plots_write_in_can_be_read(name):
    assert least_on_paper(getattr(style, name)) >= 4.5


def test_every_mark_and_line_can_be_seen():
    assert (
        min(map(least_on_paper, [style.FAINT, *(who.colour for who in CONTENDERS.values())])) >= 3
    )


def test_the_sets_differ_in_lightness_too():
    scale = [re.findall(r"#\w{6}", colour) for _, colour in style.ORDERED_SCALE]
    for colours in zip(*scale, strict=True):
        assert (np.diff(list(map(luminance, colours))) > 0.02).all()


def test_the_pages_own_colours_can_be_read_on_each_ground():
    light, dark = (STATIC / "figures/theme.css").read_text().split('[data-op-theme="dark"] {')
    for sheet in (light, dark):
        colours = dict(re.findall(r"--op-([\w-]+): (#\w{3,6});", sheet))
        assert contrast("#ffffff", colours["solid-accent"]) >= 4.5
        for text in ("text", "quiet", "accent", "good", "bad", "held-out", "margin"):
            for ground in ("paper", "wash", "notice"):
                assert contrast(colours[text], colours[ground]) >= 4.5, (text, ground)

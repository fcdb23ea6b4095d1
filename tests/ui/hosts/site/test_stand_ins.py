"""The site's shortened NumPy serves all that the source asks of the real one."""

import re
from types import ModuleType

import numpy as np
import pytest

from optprec_ui.hosts.site import stand_ins
from tests.support.harness import ROOT

SOURCE = "\n".join(path.read_text("utf-8") for path in ROOT.glob("optprec_*/**/*.py"))


@pytest.fixture
def random():
    module = ModuleType("random")
    module.__package__ = "numpy.random"
    exec(stand_ins.INSTALLED["numpy/random/__init__.py"], vars(module))
    return module


@pytest.mark.parametrize("seed", [0, 2**32 - 1, [3, 1], np.int64(7)])
def test_a_seed_gives_numpys_numbers(random, seed):
    ours, theirs = random.default_rng(seed), np.random.default_rng(seed)
    assert ours.normal(size=5).tolist() == theirs.normal(size=5).tolist()
    assert random.default_rng(ours) is ours


def test_the_source_uses_nothing_that_is_left_out(random):
    used = set(re.findall(r"(?:np\.random\.|numpy\.random import )(\w+)", SOURCE))
    assert "default_rng" in used
    for name in used - {"default_rng"}:
        assert getattr(random, name) is getattr(np.random, name)
    assert not re.search(r"np\.fft|numpy\.fft", SOURCE)

import os
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# Without it scikit-learn skips one of its estimator checks.
os.environ.setdefault("SCIPY_ARRAY_API", "1")

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol():
    """Streamlit's AppTest leaves its script as `__main__`, which a spawned process would run."""
    main = sys.modules["__main__"]
    try:
        return (yield)
    finally:
        sys.modules["__main__"] = main


@pytest.fixture(scope="session")
def lacking():
    """Skip a test for want of something on this machine. CI installs it, and so fails."""

    def give_up(reason):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)

    return give_up


@pytest.fixture(scope="session")
def public_data():
    """The folder of public data files, which are not part of the repository.

    Without one, the tests that need it skip. With one they run, and a missing file fails them.
    """
    named = os.environ.get("OPTPREC_DATA")
    folder = Path(named or Path(__file__).parents[2] / "shared" / "data")
    if not named and not folder.is_dir():
        pytest.skip("the public data files are absent: name their folder in OPTPREC_DATA")
    assert folder.is_dir(), f"OPTPREC_DATA names {folder}, which is no folder"
    return folder

"""Which function fills each of the inspector's tabs."""

from optprec_ui.session.contract import Lateness
from optprec_ui.session.panel import Panel

from .card import fill_card
from .lost import lost_tab
from .points import points_tab
from .removed import removed_tab
from .splits import start_check
from .stage_tabs import duals_tab, program_tab, stages_tab, what_if_tab
from .state import POINTS, TABS
from .subject import Subject
from .two_runs import disagreements_tab, two_runs_tab

_FILLERS = (
    lost_tab,
    points_tab,
    two_runs_tab,
    stages_tab,
    program_tab,
    duals_tab,
    what_if_tab,
    removed_tab,
    disagreements_tab,
)


def fill(
    tab: Panel, card: Panel, subject: Subject, point: int | None, checks: bool
) -> Lateness | None:
    """Fill the tab that has this title, if any, and the point's card. `checks` starts that job."""
    if checks:
        start_check(subject)
    if tab.title and tab.title != POINTS and not subject.fitted:
        tab.text("There is no run to inspect yet. The Points tab takes points by keyboard.")
    elif tab.title:
        dict(zip(TABS, _FILLERS, strict=True))[tab.title](tab, subject)
    return fill_card(card, subject, point) if point else None

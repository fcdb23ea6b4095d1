"""The essay's opening: why a search needs a measure of its own."""

from optprec_core.essay.opening import Judged, two_rankings

_SHOWN = 32
_MARKS = ("op-cross", "op-circle op-hollow")


def on_accuracy() -> str:
    """The case against accuracy and the AUC, in Markdown."""
    labels = two_rankings()[0].labels
    return (
        f"Say {labels.sum()} of {len(labels):,} scans show a tumour. Calling every scan healthy is "
        f"**{(~labels).mean():.0%} accurate**, and finds nothing. So we rank the "
        "scans, and read the list from the top. What we look for is a *positive* (○), and all else "
        "a *negative* (✕). A popular measure of a ranking is the **AUC**: the share of all pairs "
        "of a positive and a negative that are in the right order. These two rankings have the "
        "same AUC. Which would you rather read?"
    )


def rankings_table() -> str:
    """The tops of the two rankings with their figures, in HTML."""
    rows = "".join(_row(name, each) for name, each in zip("AB", two_rankings(), strict=True))
    return f'<div class="op-two-rankings">{rows}</div>'


def _row(name: str, ranking: Judged) -> str:
    top, later = ranking.labels[:_SHOWN], int(ranking.labels[_SHOWN:].sum())
    marks = "".join(f'<i class="{_MARKS[int(each)]}"></i>' for each in top)
    said = f"{ranking.in_top_ten} of the first 10 are positives"
    rest = f"… {later} more ○ further down" if later else "… no more ○"
    return (
        f'<div><b>{name}</b><span role="img" aria-label="{said}">{marks}'
        f"<small>{rest}</small></span>"
        f"<span>AUC <b>{ranking.auc:.2f}</b> · mean precision "
        f"<b>{ranking.mean_precision:.2f}</b></span></div>"
    )

"""Run the paper's Table 1, and record it for the Compare page."""

from datetime import UTC, datetime
from importlib.metadata import version

import msgspec

from optprec_core.comparison.datasets import PAPER_SETS, MissingDataError, load_paper_set
from optprec_core.comparison.methods import METHODS
from optprec_core.comparison.protocol import Comparison
from optprec_ui.views.comparison import report
from optprec_ui.views.comparison.recording import RECORDED, Recording


def main() -> None:
    try:
        datasets = {name: load_paper_set(name) for name in PAPER_SETS}
    except MissingDataError as error:
        print(f"Skipped: {error}")
        return
    columns = Comparison(datasets, tuple(METHODS)).run()
    versions = ", ".join(f"{name} {version(name)}" for name in ("scikit-learn", "highspy", "numpy"))
    recording = Recording(datetime.now(UTC).date().isoformat(), versions, columns)
    RECORDED.write_bytes(msgspec.json.encode(recording) + b"\n")
    parts = (
        report.table_lines(columns, "distance", paper=True),
        report.footnotes(columns),
        report.table_lines(columns, "stage", paper=False),
        report.table_lines(columns, "favourable", paper=False),
        report.claim_lines(columns),
    )
    print("\n\n".join("\n".join(lines) for lines in parts))


if __name__ == "__main__":
    main()

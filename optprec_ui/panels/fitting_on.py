"""What both data dialogs offer: the roles of columns, and three ways to fit on many features."""

from optprec_core.dataset import Dataset
from optprec_core.explain.projection import principal_components

from ..notation import counted

ALL, COLUMNS, COMPONENTS = "All features", "Two columns", "Two principal components"
HELP = (
    "With all features, each stage is shown in a plane of its own. With two, you see the points "
    "as they are, and can draw on them."
)
ROLES = {
    "id": ("Id", "What you call each row. It is shown beside the row's number, and exported."),
    "split": ("Split", "Says train or test in each row. Without one, a share is held out."),
    "scores": ("Your model's scores", "To compare with. The likeliest positives score highest."),
}


def sizes_of(data: Dataset) -> str:
    rows = f"{counted(int(data.y.sum()), 'positive')} among {counted(len(data), 'row')}"
    return f"{rows}, {counted(len(data.feature_names), 'feature')}"


def as_viewed(data: Dataset, view: str | None) -> tuple[Dataset, str]:
    """The data to fit on, and a caption that says so."""
    n = len(data.feature_names)
    if view == COMPONENTS:
        return principal_components(data), f"Fitted on two principal components of {n} features."
    if n == 2:
        return data, "Fitted on two columns."
    return data, f"Fitted on {counted(n, 'feature')}, with each stage shown in its own plane."

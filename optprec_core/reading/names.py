"""What a column's name says about its role."""

import re

LABEL_NAMES = frozenset(
    {"label", "labels", "class", "classes", "target", "targets", "y", "outcome", "diagnosis"}
    | {"klasse", "classe", "clase", "gt", "truth", "relevant"}
)
# Nearly always the label, if it is the whole name.
OUTCOME_WORDS = frozenset(
    {"species", "variety", "result", "response", "output", "survived", "churn", "fraud", "spam"}
    | {"admitted", "admit", "purchased", "passed", "anomaly", "outlier"}
)
# As common in the name of a feature, such as "work_type", as in that of a label.
CATEGORY_WORDS = frozenset(
    {"type", "kind", "category", "group", "cluster", "status", "class", "default", "disease"}
    | {"positive", "is"}
)
# These describe an object, and are the label only where little else could be.
BACKGROUND_WORDS = frozenset({"sex", "gender", "race", "region", "country", "city"})
BOOKKEEPING_WORDS = frozenset(
    {"split", "fold", "set", "note", "notes", "comment", "comments", "remark", "remarks", "date"}
)
CALENDAR_NAMES = frozenset({"year", "month", "week", "weekday", "day", "hour"})
QUANTITY_WORDS = frozenset({"age", "count", "number", "num", "n", "years", "days", "children"})


def name_words(name: str) -> str:
    """Split a name like "PassengerId" or "passenger_id" into lower-case words."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return " ".join(re.findall(r"[^\W_]+|#", spaced.lower()))


def is_nameless(name: str) -> bool:
    """Whether this is the name that a column gets when the file gives it none."""
    return bool(re.fullmatch(r"column \d+", name))

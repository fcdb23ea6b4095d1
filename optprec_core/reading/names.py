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

TRAINING = "train(ing)?|fit"
HELD_OUT = "test(ing)?|(held|hold) ?out|valid(ation)?|val|dev|eval(uation)?"
_SPLIT_NAME = re.compile(
    r"((data|train|train ?test|cv) ?)?(split|partition|k? ?fold)|set|subset|data ?set"
    rf"|(is|in|for) ?({TRAINING}|{HELD_OUT})( set| row| data)?"
    rf"|({TRAINING}|{HELD_OUT}) (set|flag|split)"
    r"|train(ing)?|test(ing)?|train ?test|(held|hold) ?out|validation"
)
_SURE_PREDICTIONS = frozenset({"proba", "pred", "preds", "oof", "yhat"})
_PREDICTIONS = _SURE_PREDICTIONS | {"prob", "probs", "probability", "logit", "hat"}
_PREDICTIONS |= {"predict", "predicted", "prediction", "predictions"}
_SCORES = frozenset({"score", "scores", "output", "decision", "p"})
_MODELS = frozenset(
    {"model", "my", "our", "your", "y", "ml", "clf", "classifier", "ensemble", "svm", "svc", "knn"}
    | {"rf", "forest", "tree", "gb", "gbm", "gbdt", "hgb", "xgb", "xgboost", "lgb", "lgbm"}
    | {"lightgbm", "catboost", "boost", "boosting", "logistic", "logreg", "glm", "lr", "nn", "mlp"}
)
_FILLERS = frozenset({"v", "of", "is", "pos", "positive", "random", "old", "new", "cv", "raw"})


def name_words(name: str) -> str:
    """Split a name like "PassengerId" or "passenger_id" into lower-case words."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{3})", " ", name)
    return " ".join(re.findall(r"[^\W_]+|#", spaced.lower()))


def is_nameless(name: str) -> bool:
    """Whether this is the name that a column gets when the file gives it none."""
    return bool(re.fullmatch(r"column \d+", name))


def has_split_name(name: str) -> bool:
    """Whether a column is named like one that says which rows train, such as "is_test"."""
    return bool(_SPLIT_NAME.fullmatch(name_words(name)))


def has_score_name(name: str, label: str) -> bool:
    """Whether a column is named like a model's output. A "score" or "exam score" is a feature."""
    words, of_label = (set(re.findall(r"[^\W\d]+", name_words(each))) for each in (name, label))
    by_whom = words & _MODELS or (of_label and of_label <= words)
    is_output = words & _PREDICTIONS or (by_whom and words & _SCORES)
    known = _PREDICTIONS | _SCORES | _MODELS | _FILLERS | LABEL_NAMES | of_label
    return bool(is_output and (words <= known or words & _SURE_PREDICTIONS))

"""One table, written in many ways, reads back the same."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from optprec_core.reading import read_dataset

LABELS = [
    (["0"], ["1"]),
    (["-1"], ["+1", "1"]),
    (["0.0"], ["1.0"]),
    (["no", "No"], ["yes", "YES"]),
    (["FALSE"], ["True", "true"]),
    (["None"], ["Sévère"]),
    (["EU"], ["NA"]),
]
STYLES = st.fixed_dictionaries(
    {
        "seed": st.integers(0, 10_000),
        "n_features": st.integers(1, 4),
        "delimiter": st.sampled_from([",", ", ", ";", "\t", "|", " ", "    "]),
        "decimal": st.sampled_from(".,"),
        "thousands": st.booleans(),
        "quote_all": st.booleans(),
        "encoding": st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"]),
        "line_end": st.sampled_from(["\n", "\r\n", "\r"]),
        "labels": st.sampled_from(LABELS),
        "label_place": st.integers(0, 4),
        "gap": st.sampled_from([None, "NA", "?", "NaN", "#N/A"]),
    }
    | dict.fromkeys(["header", "title", "comments", "blanks", "ids", "empty_column"], st.booleans())
)


def spell(value, style):
    text = f"{value:,.2f}" if style["thousands"] else f"{value:.2f}"
    return text.translate(str.maketrans(".,", ",.")) if style["decimal"] == "," else text


def write(X, y, style):
    """Return the file and the line of each row."""
    delimiter = style["delimiter"]

    def line(cells, label, row_name):
        cells.insert(style["label_place"], label)
        if style["ids"]:
            cells.insert(0, row_name)
        if style["empty_column"] and delimiter.strip(" "):
            cells.append("")
        return delimiter.join(
            f'"{cell}"' if cell and (style["quote_all"] or delimiter[0] in cell) else cell
            for cell in cells
        )

    lines, row_ids = [], []
    if style["title"]:
        lines += ["Measurements", ""]
    if style["comments"]:
        lines += ["# Collected in May, by hand; see the log."]
    if style["header"]:
        lines.append(line([f"größe {j}" for j in range(X.shape[1])], "verdict", "id"))
    for row, (values, is_positive) in enumerate(zip(X, y, strict=True)):
        cells = [spell(value, style) for value in values]
        if style["gap"] and row == 3:
            cells[0] = style["gap"]
        spellings = style["labels"][int(is_positive)]
        lines.append(line(cells, spellings[row % len(spellings)], str(row + 1)))
        row_ids.append(len(lines))
        if row == 5:
            lines += ["", delimiter * 2] * style["blanks"] + ["# second day"] * style["comments"]
    return style["line_end"].join(lines).encode(style["encoding"]), np.array(row_ids)


@settings(max_examples=200)
@given(STYLES)
def test_delimited_text(style):
    rng = np.random.default_rng(style["seed"])
    X = rng.normal(0, 3000, (14, style["n_features"])).round(2)
    y = rng.permutation(14) < 5
    content, row_ids = write(X, y, style)
    kept = np.arange(14) != 3 if style["gap"] else np.ones(14, dtype=bool)

    data = read_dataset(content)

    np.testing.assert_array_equal(data.X, X[kept])
    np.testing.assert_array_equal(data.y, y[kept])
    np.testing.assert_array_equal(data.row_ids, row_ids[kept])
    if style["header"]:
        assert data.feature_names == tuple(f"größe {j}" for j in range(X.shape[1]))

"""The experiment of the paper's section 4: many classifiers on the same folds.

- `datasets` finds, fetches and checks the three UCI files.
- `methods` lists the table's rows, and `classifiers` builds them.
- `protocol` runs the folds, and `results` holds and tests what comes out.
- `paper` holds the printed table, and judges the paper's claims by ours.

Only `classifiers`, `parzen` and `protocol` import scikit-learn, so results load without it.
"""

"""The table that checks the maximum-entropy view on the fits that are on show."""

import streamlit as st

from optprec_core.discriminants.lineup import Lineup
from optprec_ui.views.discriminants.contenders import CONTENDERS


def balance_table(lineup: Lineup) -> None:
    """List each maximum-entropy fit's heaviest feature. A data frame keeps its name as text."""
    rows = []
    for setting in lineup.fits:
        if found := lineup.balance(setting):
            feature, (observed, expected, slope) = found
            rows.append(
                {
                    "Setting": CONTENDERS[setting].name,
                    "Feature": lineup.data.feature_names[feature],
                    "Data": f"{observed:.4f}",
                    "Model": f"{expected:.4f}",
                    "Difference": f"{observed - expected:.4f}",
                    "Penalty's slope": f"{slope:.4f}",
                }
            )
    if rows:
        st.markdown(
            "Here is each maximum-entropy fit's heaviest feature, with its mean in the data and "
            "under the model. The last two columns should agree."
        )
        st.dataframe(rows, hide_index=True, width=820)

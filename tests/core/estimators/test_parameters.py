import numpy as np
import pytest

from optprec_core import LinearDiscriminant, OptPrecClassifier, OptPrecDirect, OptPrecEnsemble


@pytest.mark.parametrize(
    "kind", [OptPrecClassifier, OptPrecDirect, OptPrecEnsemble, LinearDiscriminant]
)
@pytest.mark.parametrize("value", ["nonsense", -0.5, np.nan, np.inf, [1]])
def test_every_parameter_is_checked_by_name_when_fitting(kind, value):
    for name in kind().get_params().keys() - {"pos_label"}:
        model = kind(**{name: value})
        with pytest.raises(ValueError, match=f"'{name}' parameter of {kind.__name__} must be"):
            model.fit([[0], [1], [2], [3]], [0, 0, 1, 1])

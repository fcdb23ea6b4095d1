import random

import numpy as np
import pytest

from optprec_core.reading.numerals import Numerals, cell_values
from optprec_core.reading.splitting import DELIMITERS, split_cells


@pytest.mark.parametrize("delimiter", DELIMITERS)
def test_a_record_is_split_alike_whatever_its_neighbours(delimiter):
    rng = random.Random(0)
    cells = ["1", "a b", "", '"a,b"', '"a""b"', ' "a"', '"open', 'shut"', '"a"b', '"two\nlines"']
    for _ in range(300):
        some = rng.sample(cells, 3)
        records = [delimiter.join(rng.choices(some, k=rng.randint(1, 3))) for _ in range(4)]
        alone = [split_cells([record], delimiter)[0] for record in records]
        assert split_cells(records, delimiter) == alone


@pytest.mark.parametrize("odd", ["1_2", "1e999", "nan", "", "NA", "0x1", "1e-3", "2.5", "word"])
@pytest.mark.parametrize("row", [0, 1500])
def test_a_column_is_read_as_its_cells_are_one_by_one(odd, row):
    cells = list(map(str, range(2000)))
    cells[row] = odd
    expected = np.array([cell_values(cell)[0] for cell in cells])
    expected[np.isinf(expected)] = np.nan
    np.testing.assert_array_equal(Numerals(np.array(cells, "T"), None).numbers("."), expected)

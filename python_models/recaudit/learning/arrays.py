"""Names for the arrays that pass between modules, and two ways to make them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

type Floats = NDArray[np.float32]
type Integers = NDArray[np.integer[Any]]
type Sparse = sparse.csr_array


def ranges(starts: Integers, ends: Integers) -> Integers:
    """The numbers from each start up to its end, one range after another."""
    lengths = ends - starts
    numbers: Integers = np.repeat(ends - np.cumsum(lengths), lengths)
    numbers += np.arange(len(numbers))
    return numbers


def by_rows(values: np.ndarray, columns: Integers, lengths: Integers, width: int) -> Sparse:
    """A matrix from its rows laid end to end. A column may come twice in a row."""
    starts = np.append(0, np.cumsum(lengths)).astype(sparse.get_index_dtype(maxval=len(values)))
    return sparse.csr_array((values, columns, starts), shape=(len(lengths), width))

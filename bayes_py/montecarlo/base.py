"""What the parts of the sampler share."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from bayes_py.work import Work

if TYPE_CHECKING:
    from numpy.typing import NDArray

    Array = NDArray[Any]
else:
    Array = Any

# Points have a row for each coordinate and a column for each point, so that NumPy's inner loops
# are long. A height is a log density, up to a constant: -inf where there is none, and never NaN.
Heights = Callable[[Array], Work[Array]]

BATCHES = 16  # independent parts of a sample, whose differences give its Monte Carlo error

"""How much the package takes. Past these it refuses, rather than stall or lose accuracy."""

MIN_SHAPE, MAX_SHAPE = 1e-6, 1e12
MAX_COUNT = 10**11
# Squares, and sums of squares, of values in this range stay inside a float.
MIN_SCALE, MAX_VALUE = 1e-100, 1e100
MAX_VALUES = 2_000_000
MAX_TEXT = 25_000_000
MAX_PREDICTED = 10_000
MAX_OUTCOMES = 100_000  # of one discrete variable in a model
MAX_UNKNOWNS, MAX_ROWS = 120, 100_000  # of a model that is sampled
MAX_DRAWS = 10_000_000
# Longer fractions are too slow to reduce and too long to print, so they become floats.
MAX_EXACT_BITS = 10_000

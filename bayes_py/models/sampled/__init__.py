"""Models that are answered by sampling. Only these modules, and `montecarlo`, import NumPy."""

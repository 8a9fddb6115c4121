"""The few special functions and solvers needed where SciPy cannot go: the browser."""

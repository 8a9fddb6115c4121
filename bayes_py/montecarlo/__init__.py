"""Sampling a density of several unbounded coordinates, with NumPy. It knows nothing of models."""

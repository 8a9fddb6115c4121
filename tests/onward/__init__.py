"""Runs the exports in PyMC and in Stan: `python3 build.py check-exports`."""

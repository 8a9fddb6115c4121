"""A model as a program for PyMC or for Stan."""

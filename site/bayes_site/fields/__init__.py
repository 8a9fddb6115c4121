"""Kinds of input. A field reads its keys of the problem, draws its control and acts."""

"""Kinds of input. Each has a parser, and may have actions, which are pure functions."""

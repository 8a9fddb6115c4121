"""Kinds of observation, each with its likelihood."""

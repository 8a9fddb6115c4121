"""Families of belief, one to a file."""

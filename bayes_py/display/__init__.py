"""Showing beliefs in Matplotlib and in notebooks."""

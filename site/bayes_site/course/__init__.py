"""One file for each model: its inputs, its named quantities, and how each is derived."""

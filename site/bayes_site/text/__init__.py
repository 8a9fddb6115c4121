"""Language, numbers and formulas: how things are said."""

"""Shipped in place of a module that is imported at start-up and never used."""


def __getattr__(name: str) -> object:
    if name.startswith("__"):
        raise AttributeError(name)
    return lambda *arguments: None

"""The scientific packages, imported only when something needs them."""

import importlib
from typing import Any

from bayes_py.errors import BayesError


def extra(module: str) -> Any:
    try:
        return importlib.import_module(module)
    except ImportError as error:
        package = module.partition(".")[0]
        raise BayesError("This needs {package}: pip install {package}", package=package) from error

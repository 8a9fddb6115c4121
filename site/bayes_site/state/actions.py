"""What a field's buttons do."""

from functools import singledispatch
from typing import Any

from bayes_site.state.field import Field, Texts
from bayes_site.state.inputs import Inputs


@singledispatch
def act(field: Field[Any], action: str, inputs: Inputs, luck: int) -> Texts:
    """The changes that a button makes. Each kind of field registers its own function.

    These are pure: one that needs chance takes `luck` as its seed.
    """
    raise NotImplementedError

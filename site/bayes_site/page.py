"""What a page is made of."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from htpy import Node

from bayes_py.work import Work
from bayes_site.fields.base import Field, Inputs, Texts


class Report(NamedTuple):
    """A page's answer to its inputs."""

    answer: Node  # a plain sentence or two, announced when it changes
    chart: Node = None
    working: Node = None


class Example(NamedTuple):
    label: str
    texts: Texts


class Fold(NamedTuple):
    """A section that stays closed, and costs nothing, until it is wanted."""

    name: str
    title: str
    compute: Callable[[Inputs], Node | Work[Node]]
    fields: Sequence[Field[Any]] = ()


class Download(NamedTuple):
    """A file that a page makes. The libraries in exams/ are fetched for it."""

    make: Callable[[Inputs, bytes], Work[bytes]]
    source: str = ""  # a file of the site that `make` is given


@dataclass(frozen=True, eq=False)
class Page:
    """Texts are marked with `N_`, and translated when they are drawn."""

    order: int | None  # its place on the learning path, if any; the hundreds give the part
    title: str
    question: str
    compute: Callable[[Inputs], Report | Work[Report]]
    fields: Sequence[Field[Any]] = ()  # an error that blames none of them is shown at the last
    stage: Sequence[Field[Any]] = ()  # fields that stand with the answer, not in the side panel
    examples: Sequence[Example] = ()
    idea: Sequence[str] = ()
    folds: Sequence[Fold] = ()
    so_far: Callable[[Inputs], Work[Report]] | None = None  # what long work can show after Stop
    keep: Callable[[Inputs], Texts] | None = None  # stores and restores, and gives the changes
    wide_form: bool = False
    downloads: Mapping[str, Download] = field(default_factory=dict)  # by file name

    @property
    def name(self) -> str:
        """That of its file in pages/, and of its HTML file."""
        return self.compute.__module__.rpartition(".")[2].replace("_", "-")

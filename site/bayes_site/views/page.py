"""What a page is made of."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from htpy import Node

from bayes_py import BayesError
from bayes_py.work import Work
from bayes_site.state.field import Field, Texts
from bayes_site.state.fields.names import Naming
from bayes_site.state.inputs import Inputs
from bayes_site.state.run import Run
from bayes_site.state.venue import Kept, Venue
from bayes_site.views.charts.scales import Scale


class Scene(NamedTuple):
    """All that a drawing may depend on."""

    inputs: Inputs
    venue: Venue
    errors: dict[Field[Any], BayesError]  # a result that stands despite one may add to them
    playing: str = ""  # the key of the field whose Play button is down
    run: Run | None = None  # of the Python page's code
    axes: Sequence[Scale] = ()  # of the charts, while a drag holds them still


class Grip(NamedTuple):
    """A handle, and how far along its axis it has been put."""

    name: str
    place: int
    axis: Scale
    share: float

    @property
    def value(self) -> float:
        return self.axis.inverse(self.share)


class Report(NamedTuple):
    """A page's answer to its inputs."""

    answer: Node  # a plain sentence or two, announced when it changes
    exhibit: Node = None  # what stands beneath it, which is most often a chart
    working: Node = None


class Example(NamedTuple):
    label: str
    texts: Texts


class Fold(NamedTuple):
    """A section that stays closed, and costs nothing, until it is wanted."""

    name: str
    title: str
    compute: Callable[[Scene], Node | Work[Node]]
    fields: Sequence[Field[Any]] = ()
    library: str = ""  # that must be fetched before it is computed
    needs_answer: bool = True  # or else it is shown even where the page has none


class Download(NamedTuple):
    """A file that a page makes. The libraries for exports are fetched for it."""

    make: Callable[[Scene, bytes], Work[bytes]]
    source: str = ""  # a file of the site that `make` is given


class Keeping(NamedTuple):
    """How a page keeps a student's progress."""

    name: Callable[[Inputs], str]  # of its record
    # Given the inputs before a change, or None on opening, and those after it.
    step: Callable[[Inputs | None, Inputs, Venue], Kept]
    graded: bool = False  # in an LMS, the record is kept there


@dataclass(frozen=True, eq=False)
class Page:
    """Texts are marked with `N_`, and translated when they are drawn."""

    name: str  # that of its HTML file and, with _ for -, of its file in pages/
    order: int | None  # its place on the learning path, if any; the hundreds give the chapter
    title: str
    question: str
    compute: Callable[[Scene], Report | Work[Report]]
    fields: Sequence[Field[Any]] = ()  # an error that blames none of them is shown at the last
    stage: Sequence[Field[Any]] = ()  # fields that stand with the answer, not in the side panel
    more: Sequence[Field[Any]] = ()  # fields that are tucked away at the foot of the side panel
    naming: Naming | None = None  # which comes last among those
    dragged: Callable[[Inputs, Grip], Texts] | None = None  # the edit that a handle's move makes
    readout: Callable[[Inputs, float], str] | None = None  # what is said of a place on the chart
    examples: Sequence[Example] = ()
    idea: Sequence[str] = ()
    folds: Sequence[Fold] = ()
    so_far: Callable[[Scene], Work[Report]] | None = None  # what long work can show after Stop
    keeping: Keeping | None = None
    wide_form: bool = False
    as_model: Callable[[Inputs], Texts] | None = None  # its problem, as the keys of model.html
    downloads: Mapping[str, Download] = field(default_factory=dict)  # by file name

    @property
    def tucked(self) -> list[Field[Any]]:
        return [*self.more, *filter(None, [self.naming])]

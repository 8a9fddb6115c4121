"""What a walk over the student's own model stands on."""

from typing import Any, NamedTuple

from bayes_py.beliefs.base import Scalar
from bayes_py.errors import shorten
from bayes_py.inference.chains import Move
from bayes_py.models.posterior import Posterior
from bayes_py.models.sampled.terrain import Terrain
from bayes_py.work import Work, patiently
from bayes_site.course import metropolis as page
from bayes_site.state.inputs import Inputs, blame
from bayes_site.text.language import listed
from bayes_site.text.notation import number, to_scale
from bayes_site.views.modelling.building import from_fields
from bayes_site.views.tables import Cell


class Ground(NamedTuple):
    of: Posterior
    terrain: Terrain
    beliefs: list[Scalar]  # about each unknown, found without this walk

    @property
    def names(self) -> list[str]:
        return [shorten(axis.variable.name.replace("`", " ")) for axis in self.terrain.axes]

    def width(self, place: int) -> float:
        """About one standard deviation, if the posterior has one."""
        low, high = self.beliefs[place].interval(0.68)
        return (high - low) / 2 or 0.5

    def written(self, place: Any, _move: Move | None = None) -> Cell:
        texts = [
            number(x, 6).text if axis.variable.is_discrete else to_scale(x, self.width(i), 3).text
            for i, (axis, x) in enumerate(
                zip(self.terrain.axes, self.terrain.values(place), strict=True)
            )
        ]
        return f"({listed(texts)})" if texts[1:] else texts[0]


def ground_of(inputs: Inputs) -> Work[Ground]:
    model = from_fields(inputs, page.MODEL, page.TABLE)
    with blame(page.MODEL):
        terrain = Terrain(model.posterior.sampled.sample)
        of = yield from model.solving()
        method = of.sampled if terrain.axes[1:] else of  # two together can be slow to sum exactly
        nodes = [axis.variable.node for axis in terrain.axes]
        beliefs = yield from patiently(lambda: list(map(method.belief, nodes)))
    return Ground(of, terrain, beliefs)

"""A crowd of cases, from which those that show the evidence step out."""

import math
from collections.abc import Sequence

from markupsafe import Markup

from bayes_py.errors import shorten
from bayes_site.course.hypotheses import Crowd, Hypotheses
from bayes_site.text.language import _
from bayes_site.text.notation import as_percentage, number
from bayes_site.views.charts.marks import STYLES, Motion
from bayes_site.views.pictures.canvas import Box, Canvas

ROLES = "second", "other", "third", "likelihood", "prior"
_WIDE = 600  # pixels, at which the figures are as far apart across as down
_LABEL, _ROOMIEST, _PERSON = 22, 24, 13  # pixels; with less room than the last, a figure is a dot
_ALL, _FOUND = Box(0, 0.5, 22, 300), Box(0.55, 1, 22, 300)
_MOST_DRAWN = 1200

Places = list[tuple[float, float]]


class Pile:
    """Groups, one below another, with their figures as large as there is room for."""

    def __init__(self, box: Box, counts: Sequence[int]) -> None:
        self.box, self.columns = box, math.ceil(box.width * _WIDE / _ROOMIEST)
        while self._height(counts) > box.height:
            self.columns += 1
        self.labels, self.places, top = list[Box](), list[Places](), box.top
        across = [box.left + (i + 0.5) * box.width / self.columns for i in range(self.columns)]
        for count in counts:
            self.labels.append(box._replace(top=top + 2, bottom=top + _LABEL))
            cells = (divmod(i, self.columns) for i in range(count))
            first = top + _LABEL + self.row / 2
            self.places.append([(across[i], first + row * self.row) for row, i in cells])
            top += self._height([count])

    @property
    def pitch(self) -> float:
        return self.box.width * _WIDE / self.columns

    @property
    def row(self) -> float:
        return self.pitch * (1.35 if self.pitch >= _PERSON else 1)

    def _height(self, counts: Sequence[int]) -> float:
        return sum(_LABEL + math.ceil(count / self.columns) * self.row for count in counts)

    def draw(
        self, canvas: Canvas, places: Places, role: str, strength: float, motion: Motion
    ) -> None:
        """A person is a head and a body, each one short stroke with round ends."""
        parts = [("", 0.0, 0.0, 0.72)]
        if self.pitch >= _PERSON:
            parts = [("", 0.12, 0.36, 0.56), (" heads", -0.36, -0.36, 0.44)]
        for part, start, stop, size in parts:
            up, down, width = start * self.pitch, stop * self.pitch + 0.1, size * self.pitch
            path = "".join(
                f"M{canvas.place(a, b + up)}L{canvas.place(a, b + down)}" for a, b in places
            )
            paint = (
                f'stroke="{STYLES[role][0]}" stroke-opacity="{strength}" '
                f'stroke-width="{width:.1f}" vector-effect="non-scaling-stroke" '
                f'style="--across:{125 * width / _WIDE:.2f};--down:{width / 16:.2f}"'
            )
            canvas.outline("figures", role, path, paint, motion._replace(name=motion.name + part))


def small_crowd(model: Hypotheses) -> Crowd | None:
    """One whose matching cases can all be drawn, and in which what matters is there to count."""
    if model.has_densities or len(model.names) > len(ROLES):
        return None
    if (least := model.least_whole_crowd) <= _MOST_DRAWN:
        size = next(least * k for k in (1, 2, 5, 10, 20, 50, 100) if least * k >= 100)
        return model.crowd_of(size)._replace(is_exact=True)
    for crowd in (model.crowd_of(10**k) for k in range(2, 9)):
        favoured, found = crowd.matching[model.most_favoured], sum(crowd.matching.values())
        if (favoured >= 5 and found >= 50) or found > 300:
            return crowd if favoured and found <= _MOST_DRAWN else None
    return None


def sorted_crowd(model: Hypotheses, crowd: Crowd) -> Markup:
    canvas, size, found = Canvas(304), sum(crowd.cases.values()), sum(crowd.matching.values())
    unit = 1 if size <= _MOST_DRAWN else size // 1000  # cases for a dot on the left
    everyone = Pile(_ALL, [math.ceil(n / unit) for n in crowd.cases.values()])
    matching = Pile(_FOUND, list(crowd.matching.values()))
    evidence = " + ".join(model.case.piece_names)
    canvas.heading(
        [_("Imagine {n} cases", n=number(size)), number(size).text],
        _ALL._replace(top=0, bottom=20),
        "prior",
    )
    titles = [
        _("{n} have “{name}”", n=number(found), name=evidence),
        f"{number(found)}: {evidence}",
    ]
    canvas.heading(titles, _FOUND._replace(top=0, bottom=20), "posterior")
    sentences = []
    for i, (name, role) in enumerate(zip(model.names, ROLES, strict=False)):
        cases, hits, places = crowd.cases[name], crowd.matching[name], everyone.places[i]
        lit = math.ceil(hits / unit)
        everyone.draw(canvas, places[lit:], role, 0.25, Motion(f"rest {i}"))
        everyone.draw(canvas, places[:lit], role, 1, Motion(f"lit {i}"))
        # New evidence makes new marks, which step out of the crowd afresh.
        stepping = Motion(f"found {i} {evidence}", f"lit {i}", beat=1)
        matching.draw(canvas, matching.places[i], role, 1, stepping)
        share = as_percentage(model.posterior.logs[name])
        in_full = _(
            "{name}: {hits} of {n} have “{evidence}”",
            n=number(cases),
            name=name,
            hits=number(hits),
            evidence=evidence,
        )
        after = _("{name}: {hits}, or {share}", name=name, hits=number(hits), share=share)
        brief = [f"{name}: {number(n)}" for n in (cases, hits)]
        canvas.heading(
            [in_full, brief[0], f"{number(cases)} {name}"],
            everyone.labels[i],
            role,
            Motion(f"all {i}"),
        )
        canvas.heading(
            [after, brief[1], f"{number(hits)} {name}"],
            matching.labels[i],
            role,
            Motion(f"found {i}"),
        )
        sentences.append(f"{in_full}. {after}.")
    notes = [
        _("On the left, a dot stands for {n} cases.", n=number(unit)) * (unit > 1),
        _(
            "The pale cases lack “{name}”. The others have it, and step out.",
            name=shorten(evidence),
        ),
        _("The counts are rounded.") * (not crowd.is_exact),
    ]
    return canvas.figure(" ".join(sentences), " ".join(filter(None, notes)))

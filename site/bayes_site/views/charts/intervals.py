"""Many intervals side by side, with those that miss the truth marked."""

from collections.abc import Sequence

from markupsafe import Markup

from bayes_site.course.repeats import EXPERIMENTS, Experiment, Method
from bayes_site.views.charts.marks import Dots, Mark, Motion, Whiskers
from bayes_site.views.charts.scales import Scale
from bayes_site.views.charts.svg import chart


def intervals(
    trials: Sequence[Experiment], method: Method, title: str, caption: str, y: Scale
) -> Markup:
    """A miss is thick and ends in dots, as well as red."""
    ends = [[(n, end) for end in x.interval(method)] for n, x in enumerate(trials, 1)]
    misses = [
        point for pair, x in zip(ends, trials, strict=True) if not x.holds(method) for point in pair
    ]
    truths = [(n, x.theta) for n, x in enumerate(trials, 1)]
    is_fixed = len({x.theta for x in trials}) == 1
    marks: list[Mark] = [
        Whiskers([point for pair in ends for point in pair], "third", width=1.5),
        Whiskers(ends[-1] * (len(trials) < EXPERIMENTS), "prior", width=6, motion=Motion("latest")),
        Whiskers(misses, "missed", width=3, motion=Motion(f"missed {title} {misses[:2]}")),
        Dots(misses, "missed", size=6, motion=Motion(f"ends {title} {misses[:2]}")),
        Whiskers([(0, trials[0].theta), (EXPERIMENTS + 1, trials[0].theta)], "plain", width=1.5)
        if is_fixed
        else Dots(truths, "plain", size=4),
    ]
    return chart(
        marks, f"{title}. {caption}", "", title, Scale(0, EXPERIMENTS + 1), y, caption, "low"
    )

"""Several categories: a Dirichlet prior, and each share's interval."""

from dataclasses import dataclass
from itertools import islice

from htpy import p

from bayes_py import BayesError, Dirichlet, Tallies
from bayes_py.reading.tallies import scan_tallies
from bayes_py.reading.text import Reading
from bayes_py.work import Work
from bayes_site.charts.beliefs import share_intervals
from bayes_site.fields.base import Inputs, blame
from bayes_site.fields.observations import Observations
from bayes_site.fields.sheets import MAX_ROWS, cells_of
from bayes_site.fields.simple import Text, bounded
from bayes_site.formulas import equation, tex, total
from bayes_site.language import N_, Words, _, first_few, ngettext, rich
from bayes_site.notation import estimate, exact, given, to_scale
from bayes_site.page import Example, Page, Report
from bayes_site.parts.model import Model, mean_and_sd
from bayes_site.parts.python import update_as_python
from bayes_site.solutions import Step, result, worked_solution
from bayes_site.widgets import Cell, table


@dataclass(frozen=True, eq=False)
class TalliesField(Observations[Tallies]):
    def scan(self, text: str, column: str | None, comma: str | None) -> Work[Reading[Tallies]]:
        reading = yield from scan_tallies(text, column)
        if len(reading.data.counts) > MAX_ROWS:
            raise BayesError("There are more than {limit} categories.", limit=MAX_ROWS)
        return reading

    def describe(self, data: Tallies) -> str:
        kinds = ngettext("{n} category", "{n} categories", len(data.counts))
        return _(
            "{values} in {categories}",
            values=ngettext("{n} value", "{n} values", data.n),
            categories=kinds,
        )

    def summary(self, data: Tallies) -> str:
        return "\n".join(
            f'"{name.replace(chr(34), chr(39))}": {n}' for name, n in data.counts.items()
        )


WEIGHTS = Text(
    "weights",
    N_("Prior weights"),
    "1",
    hint=N_("Like counts seen beforehand: one for all, or one for each category"),
    most=5000,
)
DATA = TalliesField(
    "data",
    N_("Counts, or a name for each observation"),
    Words(N_("Party A: 727\nParty B: 583\nOthers: 137")),
    hint=N_("red: 3, blue: 5"),
)


def model(inputs: Inputs) -> Model:
    data = inputs[DATA].data
    with blame(WEIGHTS):
        weights = [bounded(text, 0.001, 1e9) for text in cells_of(inputs[WEIGHTS]) or [""]]
        if len(weights) not in (1, len(data.counts)):
            raise BayesError(
                "Give one weight, or one for each of the {n} categories.", n=len(data.counts)
            )
    if len(data.counts) < 2:
        raise BayesError("Name at least two categories. One that was not seen has the count 0.")
    return Model(Dirichlet(dict(zip(data.counts, weights * len(data.counts), strict=False))), data)


def compute(inputs: Inputs) -> Work[Report]:
    problem = model(inputs)
    prior, posterior, intervals = problem.prior, problem.posterior, {}
    counts = problem.data.counts
    rows: list[list[Cell]] = []
    for name, share in posterior.items():
        intervals[name] = low, high = share.interval(0.95)
        ends = estimate(share, low).named("share-low"), estimate(share, high).named("share-high")
        mean = estimate(share, share.mean).named("posterior")
        rows.append([name, given(counts[name]), mean, to_scale(share.sd, share.sd), *ends])
        yield len(rows) / len(posterior)
    top = max(posterior.weights.values())
    best = [name for name, weight in posterior.weights.items() if weight == top]
    answer = rich(
        N_("The highest mean share is a tie of {names}: {mean}, with standard deviation {sd}.")
        if best[1:]
        else N_(
            "The highest mean share is that of “{name}”: {mean}, with standard deviation {sd}."
        ),
        name=best[0],
        names=_(", ").join(first_few([_("“{text}”", text=name) for name in best])),
        **mean_and_sd(posterior[best[0]]),
    )
    head = [
        _("Category"),
        _("Count"),
        _("Mean"),
        _("Standard deviation"),
        _("2.5% quantile"),
        _("97.5% quantile"),
    ]
    return Report(
        p[answer],
        share_intervals(prior, posterior, intervals),
        table(_("Each category’s share"), head, rows),
    )


def solve(inputs: Inputs) -> list[Step]:
    problem = model(inputs)
    before, after = problem.prior.weights, problem.posterior.weights
    whole, names = sum(map(exact, after.values())), list(islice(after, 12))
    return [
        Step(
            _("Add each category’s count to its prior weight."),
            [
                equation(
                    tex("a(<h>)", h=h),
                    tex("<a> + <b>", a=before[h], b=problem.data.counts[h]),
                    after[h],
                )
                for h in names
            ],
        ),
        Step(
            _("Add up the new weights."),
            [equation(tex("A"), total(list(after.values())), float(whole))],
        ),
        Step(
            _("Each share alone is Beta(a, A − a), and its mean is a/A."),
            [
                equation(
                    tex("a(<h>) / A", h=h),
                    tex("<a> / <b>", a=after[h], b=float(whole)),
                    result(exact(after[h]) / whole)[-1],
                )
                for h in names
            ],
        ),
    ]


PAGE = Page(
    order=230,
    title=N_("Several categories"),
    question=N_("Each observation falls in one of several categories. What are their shares?"),
    compute=compute,
    fields=[WEIGHTS, DATA],
    examples=[
        Example(N_("An opinion poll"), {}),
        Example(
            N_("Is the die fair?"), {"data": "1: 8\n2: 11\n3: 7\n4: 9\n5: 6\n6: 19", "weights": "5"}
        ),
    ],
    idea=[
        N_(
            "The Dirichlet is the Beta for a die with any number of faces. Each category has a "
            "weight, and each observation adds one to its own. One category against all the rest "
            "is a coin again, so each share alone has a Beta posterior."
        ),
    ],
    folds=[
        worked_solution(solve),
        update_as_python(
            model,
            "for name, share in posterior.items():\n    print(name, share.mean, share.sd, "
            "share.interval(0.95))",
        ),
    ],
)

"""A mean when the spread is unknown too: Student's t."""

from htpy import Node, p

from bayes_py import NormalInvChi2
from bayes_site.charts.beliefs import Curve, densities, readings_on_axis, update_curves
from bayes_site.fields.base import Inputs, blame
from bayes_site.fields.measurements import MeasurementsField
from bayes_site.fields.simple import Choice, Number, Shape
from bayes_site.language import N_, _, rich
from bayes_site.notation import estimate, given, number, to_scale
from bayes_site.page import Example, Page, Report
from bayes_site.parts.model import Model, conflict, ends, from_to, in_numbers
from bayes_site.parts.python import as_python
from bayes_site.parts.questions import predicted_reading, questions, range_fields
from bayes_site.solutions import worked_solution
from bayes_site.solutions.spread import solve_spread
from bayes_site.widgets import Cell

PRIOR = Choice(
    "prior", N_("Prior"), "reference", {"reference": N_("Reference"), "conjugate": N_("Conjugate")}
)
OWN = ("prior", "conjugate")
MU0 = Number("mu0", N_("Guess at the mean μ₀"), "10", when=OWN)
KAPPA = Shape("kappa", N_("That guess is worth κ₀ readings"), "1", slider=(0.1, 30, 0.1), when=OWN)
VARIANCE = Number("variance", N_("Guess at the variance σ₀²"), "1", 1e-50, when=OWN)
NU = Shape("nu", N_("That guess is worth ν₀ readings"), "1", slider=(0.1, 30, 0.1), when=OWN)
DATA = MeasurementsField(
    "data",
    N_("Readings"),
    "9.2 11.4 10.1 12.3 9.8 10.9",
    hint=N_("3.1 7.9 7.0, or n=3 mean=6 sd=2.5"),
)


def model(inputs: Inputs) -> Model:
    prior = NormalInvChi2.reference()
    if inputs[PRIOR] == "conjugate":
        prior = NormalInvChi2(inputs[MU0], inputs[KAPPA], inputs[NU], inputs[VARIANCE])
    return Model(prior, inputs[DATA].data, "μ")


def compute(inputs: Inputs) -> Report:
    problem = model(inputs)
    with blame(DATA):
        prior, posterior = problem.prior, problem.posterior
        mu, reading = posterior.mu, posterior.predictive
    interval = mu.interval(0.95)
    centre = estimate(mu, mu.centre, 3)
    answer = rich(
        "The mean is about {centre}. With probability 95%, it is between {low} and {high}.",
        centre=centre.named("posterior-mean" if mu.nu > 1 else "posterior-median"),
        **ends(mu, interval, 3),
    )
    curves = [Curve(reading, "other", _("Next reading"))]
    curves += update_curves(prior.mu if prior.kappa else None, None, mu)
    marks, note = readings_on_axis(problem.data.values or ())
    reach = reading.scale * (interval[1] - interval[0]) / 2 / mu.scale
    low, high = (estimate(reading, mu.centre + way * reach, 3) for way in (-1, 1))
    sigma = [number(x**-0.5 if x else float("inf"), 3) for x in posterior.precision.interval(0.95)]
    rows: list[list[Cell]] = [
        [_("Degrees of freedom"), given(mu.nu)],
        [_("Scale of the t distribution"), number(mu.scale)],
        [
            _("Standard deviation of the mean"),
            to_scale(mu.sd, mu.sd, 4).named("posterior-sd" if mu.nu > 2 else ""),
        ],
        [_("Spread σ, 95% interval"), from_to(*reversed(sigma))],
        [_("Next reading, 95% interval"), from_to(low, high)],
    ]
    return Report(
        [p[answer], conflict(problem)],
        densities(curves, _("μ, the mean"), interval, marks, note),
        in_numbers(rows),
    )


def predict(inputs: Inputs, problem: Model) -> Node:
    return predicted_reading(problem.posterior.predictive, inputs)


def code(inputs: Inputs) -> list[str]:
    problem = model(inputs)
    return [
        f"prior = {problem.prior!r}",
        f"mu = prior.update({problem.data!r}).mu",
        "print(mu.median, mu.sd)\nprint(mu.interval(0.95))\nmu.plot()",
    ]


PAGE = Page(
    order=220,
    title=N_("Unknown spread"),
    question=N_("You know neither the mean nor the noise. What do the readings say of the mean?"),
    compute=compute,
    fields=[PRIOR, MU0, KAPPA, VARIANCE, NU, DATA],
    examples=[
        Example(N_("Six readings"), {}),
        Example(N_("Only two readings"), {"data": "9.2 11.4"}),
        Example(
            N_("Midge wings"),
            {
                "prior": "conjugate",
                "mu0": "1.9",
                "variance": "0.01",
                "data": "1.64 1.7 1.72 1.74 1.82 1.82 1.82 1.9 2.08",
                "low": "1.7",
                "high": "1.9",
            },
        ),
    ],
    idea=[
        N_(
            "When the noise has to be learnt from the same readings, they may happen to lie closer "
            "together than usual. Allowing for that gives the mean heavier tails than a Normal’s: "
            "Student’s t. With many readings the two become alike."
        ),
        N_(
            "The reference prior claims no knowledge, and gives the classical t interval. The "
            "conjugate prior takes your guesses at the mean and the variance, and how many "
            "readings each of them is worth."
        ),
    ],
    folds=[
        worked_solution(lambda inputs: solve_spread(model(inputs).prior, inputs[DATA].data)),
        questions(model, range_fields("10", "12"), None, predict, subject=lambda both: both.mu),
        as_python(code),
    ],
)

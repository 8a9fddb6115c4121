"""The Gamma update, written out."""

from bayes_py import Gamma
from bayes_py.data.events import Events
from bayes_site.formulas import Math, Value, equation, tex
from bayes_site.language import _
from bayes_site.notation import exact, given, number
from bayes_site.solutions import Step, result
from bayes_site.solutions.conjugate import conjugate_steps


def kernel(power: float, rate: Value) -> Math:
    return tex(r"\lambda^{<power>} e^{-<rate> \lambda}", power=given(power), rate=rate)


def update_rule(prior: Gamma, data: Events) -> list[list[Math]]:
    after = prior.update(data)
    return [
        equation(tex("a_1 = a + k"), tex("<a> + <b>", a=prior.shape, b=data.events), after.shape),
        equation(tex("b_1 = b + t"), tex("<a> + <b>", a=prior.rate, b=data.exposure), after.rate),
    ]


def solve_gamma(prior: Gamma, data: Events) -> list[Step]:
    after = prior.update(data)
    why = _("The likelihood needs only the number of events, k, and the total exposure or time, t.")
    fit = tex(r"p(D \mid \lambda) \propto <x>", x=kernel(data.events, data.exposure))
    return conjugate_steps(
        prior,
        after,
        before=tex(r"p(\lambda) \propto <x>", x=kernel(prior.shape - 1, prior.rate)),
        likelihood=Step(why, [[fit]]),
        after=tex(r"p(\lambda \mid D) \propto <x>", x=kernel(after.shape - 1, after.rate)),
        rule=update_rule(prior, data),
        moments=[
            equation(tex(r"\mu = a_1 / b_1"), *result(exact(after.shape) / exact(after.rate))),
            equation(tex(r"\sigma = \sqrt{a_1} / b_1"), number(after.sd)),
        ],
    )

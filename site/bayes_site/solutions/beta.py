"""The Beta update, written out."""

from bayes_py import Beta, Flips
from bayes_site.fields.flips import flips_in_words
from bayes_site.formulas import Math, Value, equation, root, tex
from bayes_site.language import _
from bayes_site.notation import estimate, exact, given, is_short, number
from bayes_site.solutions import Step
from bayes_site.solutions.conjugate import conjugate_steps


def kernel(a: Value, b: Value) -> Math:
    return tex(r"\theta^{<a>} (1 - \theta)^{<b>}", a=a, b=b)


def update_rule(prior: Beta, flips: Flips) -> list[list[Math]]:
    posterior = prior.update(flips)
    return [
        equation(tex("a_1"), tex("a + h"), tex("<a> + <h>", a=prior.a, h=flips.heads), posterior.a),
        equation(tex("b_1"), tex("b + t"), tex("<b> + <t>", b=prior.b, t=flips.tails), posterior.b),
    ]


def why_flips_multiply(flips: Flips) -> str:
    return _(
        "The flips are independent, so the likelihood of {flips} takes a factor θ for each head "
        "and 1 − θ for each tail.",
        flips=flips_in_words(flips),
    )


def solve_beta(prior: Beta, flips: Flips) -> list[Step]:
    posterior = prior.update(flips)
    a, b = posterior.a, posterior.b
    mean = exact(a) / (exact(a) + exact(b))
    variance = mean * (1 - mean) / (exact(a) + exact(b) + 1)
    before, after = (kernel(given(x.a - 1), given(x.b - 1)) for x in (prior, posterior))
    fit = equation(tex(r"p(D \mid \theta)"), kernel(flips.heads, flips.tails))
    return conjugate_steps(
        prior,
        posterior,
        before=tex(r"p(\theta) \propto <x>", x=before),
        likelihood=Step(why_flips_multiply(flips), [fit]),
        after=tex(r"p(\theta \mid D) \propto <x>", x=after),
        rule=update_rule(prior, flips),
        moments=[
            equation(
                tex(r"\mu"),
                tex(r"\frac{a_1}{a_1 + b_1}"),
                tex(r"\frac{<a>}{<sum>}", a=a, sum=a + b),
                *([mean] if is_short(mean) else []),
                estimate(posterior, posterior.mean, 4),
            ),
            equation(
                tex(r"\sigma"),
                tex(r"\sqrt{\mu (1 - \mu) / (a_1 + b_1 + 1)}"),
                root(variance if is_short(variance) else number(posterior.variance)),
                number(posterior.sd),
            ),
        ],
    )

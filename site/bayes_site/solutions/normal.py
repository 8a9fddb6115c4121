"""The Normal update, written out."""

from bayes_py import Measurements, Normal
from bayes_site.formulas import Math, equation, power, root, term, tex, total
from bayes_site.language import _, listed
from bayes_site.notation import (
    Shown,
    estimate,
    exact,
    given,
    is_short,
    number,
    to_scale,
)
from bayes_site.solutions import Step, brief, result


def weighted_average(
    prior: Normal, data: Measurements, fractions: bool = False
) -> list[list[Math]]:
    """The two precisions and the posterior mean, with the user's numbers in the formulas."""
    posterior, average = prior.update(data), exact(data.mean)
    own, theirs = 1 / exact(prior.sd) ** 2, data.n / exact(data.noise) ** 2
    mean = (own * exact(prior.mean) + theirs * average) / (own + theirs)
    w0, w = (brief(x) if fractions else number(x) for x in (own, theirs))
    numbers = tex(
        r"\frac{<w0> \cdot <mu> + <w> \cdot <m>}{<w0> + <w>}",
        w0=w0,
        w=w,
        mu=term(prior.mean),
        m=term(average if fractions and is_short(average) else _sample_mean(data, posterior)),
    )
    return [
        equation(tex(r"w_0 = 1 / \sigma_0^2"), tex("1 / <v>", v=power(prior.sd, 2)), w0),
        equation(tex(r"w = n / \sigma^2"), tex("<n> / <v>", n=data.n, v=power(data.noise, 2)), w),
        equation(
            tex(r"\mu_1 = \frac{w_0 \mu_0 + w m}{w_0 + w}"),
            numbers,
            *([mean] if fractions and is_short(mean) else []),
            estimate(posterior, posterior.mean, 4 if fractions else 2),
        ),
    ]


def _sample_mean(data: Measurements, posterior: Normal) -> Shown:
    return given(data.mean) if len(repr(data.mean)) < 7 else to_scale(data.mean, posterior.sd, 3)


def solve_normal(prior: Normal, data: Measurements) -> list[Step]:
    if not data.n:
        return [Step(_("With no data, the posterior is the prior."))]
    posterior = prior.update(data)
    precision = 1 / exact(prior.sd) ** 2 + data.n / exact(data.noise) ** 2
    average, (*weights, mean) = exact(data.mean), weighted_average(prior, data, fractions=True)
    parameters = estimate(posterior, posterior.mean, 4), number(posterior.sd)
    sums = (
        [tex(r"\frac{<sum>}{<n>}", sum=total(data.values), n=data.n)]
        if data.values and data.n > 1
        else []
    )
    return [
        Step(
            _("The readings matter only through their number, n, and their mean, m."),
            [
                equation(tex("n"), data.n),
                equation(
                    tex("m"), *sums, average if is_short(average) else _sample_mean(data, posterior)
                ),
            ],
        ),
        Step(_("Precision is one over variance. Find the prior’s, and that of m."), weights),
        Step(
            _("The posterior mean is the average of μ₀ and m, weighted by those precisions."),
            [mean],
        ),
        Step(
            _("The precisions add up to the posterior’s."),
            [
                equation(tex(r"1 / \sigma_1^2"), tex("w_0 + w"), *result(precision)),
                equation(
                    tex(r"\sigma_1"),
                    root(brief(1 / precision)),
                    number(posterior.sd),
                ),
            ],
        ),
        Step(
            _(
                "So the posterior is {posterior}, by mean and standard deviation.",
                posterior=f"Normal({listed([shown.text for shown in parameters])})",
            )
        ),
    ]

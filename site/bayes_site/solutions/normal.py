"""The Normal update, written out."""

from bayes_py import Measurements, Normal
from bayes_site.formulas import Math, equation, power, term, tex, total
from bayes_site.language import _
from bayes_site.notation import (
    Shown,
    belief_name,
    estimate,
    exact,
    given,
    is_short,
    number,
    to_scale,
)
from bayes_site.solutions import Step, brief, result


def weighted_average(prior: Normal, data: Measurements, fractions: bool = False) -> list[Math]:
    """The posterior mean, with the user's numbers in the formula."""
    posterior = prior.update(data)
    own, theirs = 1 / exact(prior.sd) ** 2, data.n / exact(data.noise) ** 2
    average = exact(data.mean)
    mean = (own * exact(prior.mean) + theirs * average) / (own + theirs)
    write = brief if fractions else number
    numbers = tex(
        r"\frac{<own> \cdot <mu> + <theirs> \cdot <m>}{<own> + <theirs>}",
        own=write(own),
        theirs=write(theirs),
        mu=term(prior.mean),
        m=term(average if fractions and is_short(average) else _sample_mean(data, posterior)),
    )
    return equation(
        tex(r"\mu_1"),
        tex(
            r"\frac{\frac{1}{\sigma_0^2} \mu_0 + \frac{n}{\sigma^2} m}{\frac{1}{\sigma_0^2} + "
            r"\frac{n}{\sigma^2}}"
        ),
        numbers,
        *([mean] if fractions and is_short(mean) else []),
        estimate(posterior, posterior.mean, 4 if fractions else 2),
    )


def _sample_mean(data: Measurements, posterior: Normal) -> Shown:
    return given(data.mean) if len(repr(data.mean)) < 7 else to_scale(data.mean, posterior.sd, 3)


def solve_normal(prior: Normal, data: Measurements) -> list[Step]:
    if not data.n:
        return [Step(_("With no data, the posterior is the prior."))]
    posterior = prior.update(data)
    precision = 1 / exact(prior.sd) ** 2 + data.n / exact(data.noise) ** 2
    average = exact(data.mean)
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
        Step(
            _("Precision is one over variance. The prior’s and the readings’ precisions add."),
            [
                equation(
                    tex(r"\frac{1}{\sigma_1^2}"),
                    tex(r"\frac{1}{\sigma_0^2} + \frac{n}{\sigma^2}"),
                    tex(
                        r"\frac{1}{<a>} + \frac{<n>}{<b>}",
                        a=power(prior.sd, 2),
                        n=data.n,
                        b=power(data.noise, 2),
                    ),
                    *result(precision),
                ),
                equation(
                    tex(r"\sigma_1"),
                    tex(r"\sqrt{<v>}", v=brief(1 / precision)),
                    number(posterior.sd),
                ),
            ],
        ),
        Step(
            _("The posterior mean is the average of μ₀ and m, weighted by those precisions."),
            [weighted_average(prior, data, fractions=True)],
        ),
        Step(
            _(
                "So the posterior is {posterior}, by mean and standard deviation.",
                posterior=belief_name(posterior),
            )
        ),
    ]

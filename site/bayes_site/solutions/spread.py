"""The update of a mean with unknown spread, written out."""

from bayes_py import Measurements, NormalInvChi2
from bayes_site.formulas import equation, power, term, tex
from bayes_site.language import _
from bayes_site.notation import number, to_scale
from bayes_site.solutions import Step


def solve_spread(prior: NormalInvChi2, data: Measurements) -> list[Step]:
    after = prior.update(data)
    mu, n = after.mu, data.n
    m, s = to_scale(data.mean, mu.scale, 3), number(data.spread or 0, 5)
    centre, variance = to_scale(mu.centre, mu.scale, 3), number(after.variance, 5)
    if prior.kappa:
        why = _(
            "The prior counts as κ₀ readings of the mean, and ν₀ of the variance. Pool them with "
            "the data."
        )
        pooled = tex(
            r"\frac{<k> \cdot <mu> + <n> \cdot <m>}{<sum>}",
            k=prior.kappa,
            mu=term(prior.mean),
            n=n,
            m=term(m),
            sum=after.kappa,
        )
        squares = tex(
            r"\frac{<nu> \cdot <v> + <own> \cdot <s> + <share> \cdot <gap>}{<sum>}",
            nu=prior.nu,
            v=prior.variance,
            own=max(n - 1, 0),
            s=power(s, 2),
            share=number(prior.kappa * n / after.kappa, 5),
            gap=power(number(data.mean - prior.mean, 5), 2),
            sum=after.nu,
        )
        lines = [
            equation(tex(r"\kappa_1 = \kappa_0 + n"), after.kappa),
            equation(tex(r"\nu_1 = \nu_0 + n"), after.nu),
            equation(tex(r"\mu_1 = \frac{\kappa_0 \mu_0 + n m}{\kappa_1}"), pooled, centre),
            equation(
                tex(
                    r"\sigma_1^2 = \frac{\nu_0 \sigma_0^2 + (n - 1) s^2 + (\kappa_0 n / \kappa_1) "
                    r"(m - \mu_0)^2}{\nu_1}"
                ),
                squares,
                variance,
            ),
        ]
    else:
        why = _("The reference prior adds nothing, so the posterior’s parameters are the data’s.")
        lines = [
            equation(tex(r"\kappa_1 = n"), n),
            equation(tex(r"\nu_1 = n - 1"), n - 1),
            equation(tex(r"\mu_1 = m"), centre),
            equation(tex(r"\sigma_1^2 = s^2"), variance),
        ]
    scale, (low, high) = number(mu.scale, 5), mu.interval(0.95)
    return [
        Step(
            _("The readings matter only through their number n, mean m and standard deviation s."),
            [equation(tex("n"), n), equation(tex("m"), m), equation(tex("s"), s)],
        ),
        Step(why, lines),
        Step(
            _(
                "The mean then follows Student’s t, with ν₁ degrees of freedom, centre μ₁ and "
                "this scale."
            ),
            [
                equation(
                    tex(r"\sqrt{\sigma_1^2 / \kappa_1}"),
                    tex(r"\sqrt{<v> / <k>}", v=variance, k=after.kappa),
                    scale,
                )
            ],
        ),
        Step(
            _(
                "The 95% interval reaches the t distribution’s 97.5% quantile times the scale, "
                "each way."
            ),
            [
                [
                    tex(
                        r"<centre> \pm <t> \cdot <scale>",
                        centre=centre,
                        t=number((high - low) / 2 / mu.scale),
                        scale=scale,
                    )
                ]
            ],
        ),
    ]

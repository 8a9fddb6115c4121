"""The front page."""

from htpy import div, h2, li, ol, p, section

from bayes_py import Beta, Flips
from bayes_py.curves import scaled_likelihood
from bayes_site.charts.beliefs import densities, update_curves
from bayes_site.fields.base import Inputs
from bayes_site.formulas import display, tex
from bayes_site.language import N_, _
from bayes_site.page import Page, Report
from bayes_site.pages import page_link, page_named, parts


def compute(inputs: Inputs) -> Report:
    prior, flips = Beta(8, 5), Flips(heads=3, tails=11)
    curves = update_curves(prior, scaled_likelihood(flips), prior.update(flips))
    rule = tex(
        r"<posterior> \propto <prior> \times <likelihood>",
        posterior=_("Posterior"),
        prior=_("Prior"),
        likelihood=_("Likelihood"),
    )
    lines = _(
        "Start with what you believe: the prior. Ask how well each possibility explains what you "
        "saw: the likelihood. Multiply the two, and scale the result so that it sums to one. That "
        "is the posterior, and it is your prior for whatever you see next."
    )
    start = page_link(page_named("coin-box"), label=_("Start with the coin box"), class_="start")
    path = [
        section[h2[part], ol(".cards")[[li[page_link(x), p[_(x.question)]] for x in members]]]
        for part, members in parts()
    ]
    return Report(div[p[lines], display([rule]), p[start]], densities(curves, "θ"), path)


PAGE = Page(
    order=0,
    title=N_("Bayesian updating"),
    question=N_("How should a belief change when data arrives?"),
    compute=compute,
)

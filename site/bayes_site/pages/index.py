"""The front page."""

from htpy import div, h2, li, ol, p, section

from bayes_py import Beta, Flips
from bayes_py.beliefs.conjugacy import scaled_likelihood
from bayes_site.pages import contents
from bayes_site.text.formulas import tex
from bayes_site.text.language import N_, _
from bayes_site.views.charts.beliefs import densities, update_curves
from bayes_site.views.equations import display
from bayes_site.views.layout import link_to
from bayes_site.views.page import Page, Report, Scene
from bayes_site.views.widgets import page_link


def compute(scene: Scene) -> Report:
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
    start = page_link("coin-box", _("Start with the coin box"), class_="start")
    path = [
        section[h2[_(chapter)], ol(".cards")[[li[link_to(x), p[_(x.question)]] for x in members]]]
        for chapter, members in contents().chapters
    ]
    return Report(div[p[lines], display([rule]), p[start]], densities(curves, "θ"), path)


PAGE = Page(
    name="index",
    order=0,
    title=N_("Bayesian updating"),
    question=N_("How should a belief change when data arrives?"),
    compute=compute,
)

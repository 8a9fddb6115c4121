"""What a student should know before trusting an answer."""

from contextlib import suppress

from htpy import Node, p

from bayes_py import BayesError
from bayes_py.errors import shorten
from bayes_py.models.model import Model
from bayes_py.models.posterior import Posterior
from bayes_py.numerics.logs import complement
from bayes_py.reading.roles import may_be_count_name
from bayes_site.text.language import _, ngettext
from bayes_site.text.notation import chance
from bayes_site.views.markup import rich
from bayes_site.views.modelling.suggestions import unknowns
from bayes_site.views.widgets import alert


def _cut_off(of: Posterior) -> Node:
    if of.is_sampled:
        return of.prior.sampled.sample.is_cut_off and _(
            "The prior reaches values at which another line makes no sense, so it is cut off there."
        )
    with suppress(BayesError):  # an improper prior has no share to lose
        if (kept := of.prior.solution.log_evidence) < -1e-6:
            return rich(
                "The prior reaches values at which another line makes no sense, so it is cut "
                "off there. That removes {share} of its probability.",
                share=chance(complement(kept), 2),
            )
    return None


def notes_on(model: Model, of: Posterior) -> Node:
    notes = [_cut_off(of)]
    program, idle = of.program, [x for x in unknowns(of) if x in of.program.unknown]
    if of.prior is of:
        notes.append(_("The model has no data yet, so this is the prior."))
        strays = [x for x in program.unused if not program.value_of(x).variables]
        notes += [
            _("{name} is known, but no other line uses it.", name=shorten(x)) for x in strays[:1]
        ]
    elif not program.unknown:
        notes.append(_("Every name has a value, so nothing is left unknown."))
    elif idle := [x for x in idle if x not in of.informed]:
        notes.append(_("No data depends on {name}, so this is its prior.", name=shorten(idle[0])))
    for name in filter(
        may_be_count_name, (x for x in program.data if x not in program.used_columns)
    ):
        notes.append(
            _("The column “{name}” is not used, so each row counts once.", name=shorten(name))
        )
    if n := model.missing:
        notes.append(
            ngettext(
                "{n} row with a missing value was left out.",
                "{n} rows with a missing value were left out.",
                n,
            )
        )
    return [alert(p[note]) for note in notes if note]

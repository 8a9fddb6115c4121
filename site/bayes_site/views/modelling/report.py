"""What model.html shows, and the answers to the questions on the other pages."""

from contextlib import suppress
from functools import lru_cache

from htpy import Node, div, h2, p, pre

from bayes_py import BayesError, Discrete
from bayes_py.budget import budget
from bayes_py.errors import shorten
from bayes_py.models.conjugates import recognised
from bayes_py.models.law import Law
from bayes_py.models.model import Model
from bayes_py.models.posterior import Posterior
from bayes_py.work import Work, patiently
from bayes_site.course.own_model import ASK, DATA, MODEL
from bayes_site.state.field import Texts
from bayes_site.state.fields.questions import Questions, asked_mass
from bayes_site.state.inputs import Inputs, blame
from bayes_site.text.language import _
from bayes_site.text.notation import call_name, percent, to_scale
from bayes_site.views.markup import rich
from bayes_site.views.modelling.answers import ask_all, listing, most_probable
from bayes_site.views.modelling.building import built, solved
from bayes_site.views.modelling.illustrations import pictures
from bayes_site.views.modelling.notes import notes_on
from bayes_site.views.modelling.suggestions import suggestions, unknowns
from bayes_site.views.modelling.update import five_columns, update_chart
from bayes_site.views.modelling.words import said_back
from bayes_site.views.page import Report, Scene

_MOST_CHARTS = 4


def report(scene: Scene) -> Work[Report]:
    model, of = built(scene.inputs), (yield from solved(scene.inputs))
    asked, texts = (yield from ask_all(model, ASK, scene)), scene.inputs.texts
    with blame(MODEL):
        if of.is_sampled:
            from bayes_site.views.modelling.draws.overview import overview  # which comes with NumPy

            own, pictured = yield from overview(of, texts)
        else:
            own, pictured = yield from patiently(lambda: _overview(of, texts))
        notes = yield from patiently(lambda: notes_on(model, of))
    figures = yield from pictures(asked, pictured)
    return Report(
        [own.answer, notes, listing(asked)],
        [own.exhibit, suggestions(of, ASK, texts)],
        [own.working, figures, h2[_("The model in words")], said_back(of, model.text)],
    )


@budget()
def _overview(of: Posterior, texts: Texts) -> tuple[Report, list[str]]:
    """Of the unknowns of an exact posterior, with the names of those that it has pictures of."""
    names = unknowns(of)[:_MOST_CHARTS]
    masses = {name: asked_mass(texts, name, *_aliases(of, name)) for name in names}
    headlines = [_headline(of, x, masses[x], x == names[0]) for x in names]
    charts = [update_chart(of, x, masses[x], len(names) == 1) for x in names]
    is_table = (
        len(names) == 1 and names[0] in of.informed and of.program.variables[names[0]].is_discrete
    )
    columns = is_table and five_columns(of, names[0])
    return Report(p[headlines] if headlines else None, charts, columns), names


def _aliases(of: Posterior, name: str) -> list[str]:
    program = of.program
    return [x for x in program.defined if program.value_of(x) is program.value_of(name)]


def _headline(of: Posterior, name: str, mass: float, is_first: bool) -> Node:
    belief, label = of.belief(of.program.value_of(name)), shorten(name)
    sentences: list[Node] = []
    if isinstance(belief, Discrete):
        sentences.append(most_probable(belief, label))
        if isinstance(belief.modes[0], str):
            return [sentences, " "]
    low, high = belief.interval(mass)
    scale = (high - low) / 4
    if isinstance(belief, Law) and name in of.solution.informed and (named := recognised(belief)):
        family = call_name(named.family, named.parameters, 7)
        sentences.append(_("The posterior of {name} is {family}.", name=label, family=family))
    with suppress(BayesError):  # it may have no mean
        mean, sd = (
            to_scale(belief.mean * (abs(belief.mean) > 1e-9 * scale), belief.sd),
            to_scale(belief.sd, belief.sd),
        )
        if is_first:
            mean, sd = mean.named("posterior-mean"), sd.named("posterior-sd")
        sentences.append(
            rich(
                "The mean of {name} is {mean}, with standard deviation {sd}.",
                name=label,
                mean=mean,
                sd=sd,
            )
        )
    if isinstance(belief, Law):
        ends = {"low": to_scale(low, min(scale, abs(low))), "high": to_scale(high, scale)}
        sentences.append(
            rich(
                "With probability {mass}, {name} is between {low} and {high}.",
                name=label,
                mass=percent(mass),
                **ends,
            )
        )
    return [[sentence, " "] for sentence in sentences]


@lru_cache(maxsize=2)
def _of_text(text: str) -> Model:
    return Model(text)


def answered(text: str, field: Questions, scene: Scene) -> Work[Node]:
    """The questions to another page's problem, given in the notation."""
    model = _of_text(text)
    of = yield from model.solving()
    asked = yield from ask_all(model, field, scene)
    figures = yield from pictures(asked)
    lines = "\n".join(line if len(line) < 120 else line[:119] + "…" for line in text.split("\n"))
    return div[
        suggestions(of, field, scene.inputs.texts),
        listing(asked),
        figures,
        p[_("The questions may use any name in this model of the problem.")],
        pre(tabindex=0)[lines],
    ]


def program(inputs: Inputs) -> str:
    """Python that gives the same answers."""
    model, columns = built(inputs), inputs[DATA].data
    used = {name: columns[name] for name in model.program.used_columns}
    text = model.text.strip().replace("\\", "\\\\").replace('"""', '\\"\\"\\"')
    lines = ["from bayes_py import Model", ""]
    if sum(map(len, used.values())) > 500:
        lines = [
            "from bayes_py import Model, read_table",
            "",
            "data = read_table(text)  # of your file",
        ]
    elif used:
        lines.append(f"data = {used!r}")
    lines.append(f'model = Model("""\n{text}\n"""{", data" * bool(used)})')
    lines += [f"print(model.ask({question!r}))" for question in inputs[ASK]]
    return "\n".join(lines) + "\n"

"""A page's problem in the model notation: to be asked questions, or opened as a model."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from htpy import Node

from bayes_py.work import Work
from bayes_site.course.common.model import Model, Update
from bayes_site.course.common.notating import FLIPS_AHEAD
from bayes_site.state.field import Field, Texts
from bayes_site.state.fields.questions import Questions
from bayes_site.state.inputs import Inputs
from bayes_site.text.language import N_, Verbatim
from bayes_site.views.page import Fold, Scene

_WORDS = "and", "or", "not", "if", "by", "given", "inf", "evidence"


def questions(
    model: type[Model],
    asked: Sequence[str],
    fields: Sequence[Field[Any]] = (),
    former: Mapping[str, str] | None = None,
) -> Fold:
    """The first of the questions is a summary of the page's unknown. `former` has the keys of the
    range, mass and point that a link may give in place of questions, with their defaults."""

    def asked_by(old: Texts) -> str:
        name, mass = asked[0].partition("(")[2].removesuffix(")"), old["mass"]
        lines = [f"{kind}({name})" for kind in ("mean", "median", "sd")]
        lines += [f"interval({name}, {mass})", f"hdi({name}, {mass})"]
        lines += [f"P({old['low']} <= {name} <= {old['high']})"]
        lines += [x.replace("95%", mass) for x in asked if name not in x]  # the predictions
        lines += [f"evidence / likelihood({name} = {old['point']})"] if "point" in old else []
        return "\n".join(lines)

    default = Verbatim("\n".join(asked))
    box = Questions("ask", N_("Questions, one on each line"), default, former or {}, asked_by)

    def compute(scene: Scene) -> Work[Node]:
        from bayes_site.views.modelling.report import answered

        return answered(_in_notation(model.of(scene.inputs), scene.inputs), box, scene)

    return Fold("questions", N_("Questions to the posterior"), compute, [*fields, box], "models")


def _in_notation(problem: Model, inputs: Inputs) -> str:
    """The user's symbol is a name too, unless it has a meaning already."""
    text, symbol = "\n".join(problem.notation(inputs)), inputs.texts.get("symbol", "").strip()
    is_free = symbol.isalpha() and symbol not in {*re.findall(r"\w+", text), *_WORDS}
    return (
        f"{text}\n{symbol} = {problem.unknown}" if is_free and isinstance(problem, Update) else text
    )


def coin_questions(model: type[Model], former: bool = True) -> Fold:
    asked = [
        "mean(theta)",
        "P(theta <= 0.5)",
        "interval(theta, 95%)",
        "P(next = 1)",
        "interval(more, 95%)",
    ]
    old = {"low": "0", "high": "0.5", "mass": "95%", "point": "0.5"}
    return questions(model, asked, [FLIPS_AHEAD], old if former else None)


def as_model(model: type[Model]) -> Callable[[Inputs], Texts]:
    def texts(inputs: Inputs) -> Texts:
        problem = model.of(inputs)
        asked = inputs.texts.get("ask", "\n".join(problem.asked))
        return {"model": _in_notation(problem, inputs), "ask": asked}

    return texts

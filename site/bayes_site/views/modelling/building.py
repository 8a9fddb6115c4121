"""From the page's texts to a model."""

import warnings

from bayes_py.models.model import Model, UnusedData
from bayes_py.models.posterior import Posterior
from bayes_py.work import Work, finish
from bayes_site.course.own_model import DATA, MODEL
from bayes_site.state.field import Field
from bayes_site.state.fields.model_data import ModelData
from bayes_site.state.inputs import Inputs, Refusal, blame


def from_fields(inputs: Inputs, text: Field[str], table: ModelData) -> Model:
    with blame(text), warnings.catch_warnings(action="ignore"):
        try:
            return Model(inputs[text], inputs[table].data)
        except UnusedData as error:
            raise Refusal(table, error) from None


def _build(inputs: Inputs) -> Model:
    return from_fields(inputs, MODEL, DATA)


def built(inputs: Inputs) -> Model:
    return finish(inputs.derive(_build, [MODEL, DATA]))


def solved(inputs: Inputs) -> Work[Posterior]:
    with blame(MODEL):
        return (yield from built(inputs).solving())

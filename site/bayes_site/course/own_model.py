"""The inputs of a model that the user writes."""

from bayes_site.state.fields.model_data import ModelData
from bayes_site.state.fields.model_text import ModelText
from bayes_site.state.fields.questions import Questions
from bayes_site.state.fields.simple import Text
from bayes_site.text.language import N_, Story, Verbatim

MODEL = ModelText(
    "model",
    N_("The model"),
    Story.of(
        N_("At least half of this globe is water."),
        "p ~ Uniform(0.5, 1)",
        "water ~ Binomial(6, p)",
        "water = 4",
    ),
)
ASK = Questions("ask", N_("Questions, one on each line"), Verbatim("P(p > 0.7)"))
DATA = ModelData(
    "data",
    N_("A table, if the data is not in the model"),
    hint=N_("Its column names become names in the model"),
)
ACROSS = Text("across", N_("Across"), hint=N_("Any unknown, or a formula of them"))
UP = Text("up", N_("Up"), hint=ACROSS.hint)

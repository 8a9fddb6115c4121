"""The fields that define an assignment."""

from htpy import Node, fieldset, input, label, legend

from bayes_py import BayesError
from bayes_site.fields.base import Field, Inputs, Texts
from bayes_site.fields.simple import Choice, Seed, Whole, one_of
from bayes_site.language import N_, _
from bayes_site.practice.topics import LEVELS, TOPICS, Assignment

MOST_PROBLEMS = 100  # whose record fits SCORM 1.2's 4,096 characters with room to spare


class Topics(Field[list[str]]):
    def names(self, texts: Texts) -> list[str]:
        return texts[self.key].replace(",", " ").split()

    def read(self, texts: Texts) -> list[str]:
        names = [one_of(name, TOPICS) for name in self.names(texts)]
        if not names:
            raise BayesError("Choose at least one topic.")
        return list(dict.fromkeys(names))

    def edit(self, name: str, values: list[str], texts: Texts) -> Texts:
        return {name: " ".join(values)}

    def draw(self, inputs: Inputs) -> Node:
        chosen = self.names(inputs.texts)
        return fieldset(".choice")[
            legend[_(self.label)],
            [
                label[
                    input(
                        self.state(inputs),
                        type="checkbox",
                        name=self.key,
                        value=name,
                        checked=name in chosen,
                    ),
                    _(topic.title),
                ]
                for name, topic in TOPICS.items()
            ],
            self.message(inputs),
        ]


CHOSEN = Topics("topics", N_("Topics"), "coin-box beta channel")
LEVEL = Choice("level", N_("Level"), "1", LEVELS)
COUNT = Whole("count", N_("Number of problems"), "6", 1, MOST_PROBLEMS)
SEED = Seed("seed", N_("Seed"), "1")


def assignment(inputs: Inputs) -> Assignment:
    return Assignment(inputs[CHOSEN], int(inputs[LEVEL]), int(inputs[COUNT]), int(inputs[SEED]))

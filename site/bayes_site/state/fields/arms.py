"""The two fields of an A/B test. One table, with a column of groups, can fill both."""

import csv
import io
from dataclasses import dataclass, replace

from bayes_py import Flips
from bayes_py.reading.levels import MOST_LEVELS, levels_of
from bayes_py.reading.options import Unread
from bayes_py.reading.reader import Reading
from bayes_py.reading.table import Table
from bayes_py.work import Work
from bayes_site.state.actions import act
from bayes_site.state.field import Texts
from bayes_site.state.fields.choices import LAYOUT, NONE
from bayes_site.state.fields.flips import FlipsField
from bayes_site.state.fields.observations import act_on_data
from bayes_site.state.inputs import Inputs

_MOST_GROUPS = 12


@dataclass(frozen=True, eq=False, kw_only=True)
class Arm(FlipsField):
    coin: bool = False
    other: str  # the other arm's key
    examples: tuple[str, ...]  # the texts that the page's examples give this arm

    def is_brought(self, texts: Texts, key: str) -> bool:
        """Whether an arm holds the user's own file or table."""
        file = texts.get("file" + key.removeprefix("data"))
        return bool(file) or "\n" in texts.get(key, "").strip()

    def lapsing(self, changes: Texts, texts: Texts) -> Texts:
        """The example's data is nothing to compare a user's with."""
        is_left_over = texts[self.key] in self.examples and self.key not in changes
        if is_left_over and self.is_brought(changes, self.other):
            return self.holding("")
        return super().lapsing(changes, texts)

    def is_lacking(self, texts: Texts) -> bool:
        is_unset = texts[self.key].strip() in ("", *self.examples)
        return is_unset and self.is_brought(texts, self.other)

    def ask_about_groups(self, table: Table | None, texts: Texts, option: str) -> None:
        if table and table.roles and not (texts[self.side("group")] or texts[self.side("where")]):
            free = (label for label in table.variables if label not in table.roles.values())
            if labels := [x for x in free if _could_group(table, x)]:
                question = Unread("Does a column say which group each row is in? Choose.")
                question.table = table
                raise question.offering(option, labels).offering("group", [False])


def _could_group(table: Table, label: str) -> bool:
    cells = table.sample(label)
    if "count" in table.roles and len(cells) == 2:  # the outcomes are the rows
        return False
    is_summary = bool(table.roles.keys() & {"trials", "failures", "count"})
    return 1 < len(levels_of(cells)) <= min(_MOST_GROUPS, len(cells) - (not is_summary))


class FirstArm(Arm):
    roles = "group", "count", "trials", "failures"

    def holding(self, text: str, file: str = "", **choices: str) -> Texts:
        return super().holding(text, file, **{"first": "", "second": "", **choices})

    def read(self, texts: Texts) -> Work[Reading[Flips]]:
        """With groups, the data is A's, and `groups` holds A and then B."""
        reading = yield from super().read(texts)
        self.ask_about_groups(reading.table, texts, "group")
        if not (reading.table and "group" in reading.table.roles):
            return reading
        names = reading.table.levels["group"] = sorted(reading.groups)[:MOST_LEVELS]
        chosen: list[str] = []
        for key in ("first", "second"):
            left = [name for name in names if name not in chosen]
            if texts[key] not in left and len(names) != 2:
                question = (
                    Unread("Choose the group that is B.")
                    if chosen
                    else Unread("Choose the group that is A.")
                )
                if not left:
                    question = Unread("This column has fewer than two groups.")
                question.table = reading.table
                raise question.offering(key, left)
            unclaimed = [name for name in left if name != texts["second"]] or left
            chosen.append(texts[key] if texts[key] in left else unclaimed[0])
        groups = {name: reading.groups[name] for name in chosen}
        return replace(reading, data=groups[chosen[0]], groups=groups)

    def in_a_link(self, reading: Reading[Flips]) -> Texts:
        if not reading.groups:
            return super().in_a_link(reading)
        rows = [[name, flips.heads, flips.n] for name, flips in reading.groups.items()]
        writer = csv.writer(text := io.StringIO(), lineterminator="\n")
        writer.writerows([["group", "successes", "trials"], *rows])
        first, second = reading.groups
        roles = {"column": "successes", "trials": "trials", "group": "group"}
        layout = {"header": "1", "delimiter": ",", "keep": "2 3"}
        return self.holding(text.getvalue(), "", **roles, **layout, first=first, second=second)


@dataclass(frozen=True, eq=False, kw_only=True)
class SecondArm(Arm):
    first: FirstArm

    def applies(self, texts: Texts) -> bool:
        return texts["group"] in ("", NONE)

    def read(self, texts: Texts) -> Work[Reading[Flips]]:
        reading = yield from super().read(texts)
        self.ask_about_groups(reading.table, texts, "where")
        return reading

    def could_borrow(self, inputs: Inputs) -> list[str]:
        """The columns of A's table that may hold B's outcomes."""
        table = getattr(inputs.outcome(self.first), "table", None)
        if not (self.is_lacking(inputs.texts) and table and "column" in table.roles):
            return []
        kind = table.kind(table.roles[_arms_role(table)])
        free = [label for label in table.variables if label not in table.roles.values()]
        return [label for label in free if table.kind(label) == kind]


def _arms_role(table: Table) -> str:
    """With the outcomes in rows, each arm has a column of counts."""
    return "count" if "count" in table.roles else "column"


@act.register(SecondArm)
def _act_on_second_arm(field: SecondArm, action: str, inputs: Inputs, luck: int) -> Texts:
    """With "borrow Name", B is that column of A's table."""
    verb, _space, label = action.partition(" ")
    if verb != "borrow":
        return act_on_data(field, action, inputs, luck)
    names = "file", "success", "missing", "comma", "skip", "keep", "where", "level", *LAYOUT
    choices = {name: inputs.texts[name] for name in names}
    if table := inputs[field.first].table:
        choices |= {"column": table.roles["column"], _arms_role(table): label}
    return field.holding(inputs.texts[field.other], **choices, group=NONE)

"""The field for numbers, or for their summary."""

import math
import re
from dataclasses import dataclass

from bayes_py import BayesError, Measurements
from bayes_py.errors import whole
from bayes_py.limits import MAX_COUNT
from bayes_py.reading.digits import read_number
from bayes_py.reading.kinds import are_counts
from bayes_py.reading.numbers import scan_numbers
from bayes_py.reading.options import Options, Unread
from bayes_py.reading.reader import Reading
from bayes_py.reading.roles import numeric_columns
from bayes_py.reading.text import clean
from bayes_py.work import Work
from bayes_site.state.field import Texts
from bayes_site.state.fields.observations import LINK_ROOM, Observations, fits
from bayes_site.state.fields.simple import read_typed
from bayes_site.state.inputs import Inputs
from bayes_site.text.language import N_, _, digits, ngettext
from bayes_site.text.notation import to_scale, typed

_MOST_MOVABLE = 24
_SUMMARY = re.compile(r"n ?= ?(\S+?)[,;]? +mean ?= ?(\S+?)(?:[,;]? +sd ?= ?(\S+))?", re.I)


@dataclass(frozen=True, eq=False)
class MeasurementsField(Observations[Measurements]):
    hint: str = N_("3.1 7.9 7.0, or n=3 mean=6")

    def scan(self, text: str, options: Options) -> Work[Reading[Measurements]]:
        if len(text) < 200 and (match := _SUMMARY.fullmatch(clean(text).strip())):
            n, mean = read_number(match[1].replace(",", "")), read_typed(match[2])
            spread = float(read_typed(match[3])) if match[3] else None
            data = Measurements.from_summary(
                n=whole("n", float(n), 1, MAX_COUNT), mean=float(mean), spread=spread
            )
            return Reading(data, exact=[mean])
        reading = yield from scan_numbers(text, options)
        yield 1.0
        return reading.holding(Measurements(reading.data))

    def describe(self, data: Measurements) -> str:
        if not data.n:
            return _("no values")
        mean = to_scale(data.mean, (data.spread or math.inf) / math.sqrt(data.n))
        count = ngettext("{n} value", "{n} values", data.n)
        return _("{count}, mean {mean}", count=count, mean=mean)

    def summary(self, data: Measurements) -> str:
        spread = "" if data.spread is None else f" sd={data.spread!r}"
        return f"n={data.n} mean={data.mean!r}{spread}"

    def spelled(self, data: Measurements) -> str:
        if data.values is None:
            return self.summary(data)
        return " ".join(repr(x).removesuffix(".0") for x in data.values[: LINK_ROOM // 2 + 1])

    def adding(self, inputs: Inputs, value: str) -> Texts:
        """The keys after some more values. A table becomes a plain list of its values."""
        reading, text = inputs[self], inputs.texts[self.key].rstrip()
        point = "," if reading.comma == "decimal" else "."
        if reading.data.values is None:
            raise BayesError("A summary cannot take more values.")
        has_code = bool(inputs.texts[self.side("missing")])
        if has_code or not re.fullmatch(r"[-\d.e ]*" if point == "." else r"[-\d,e ]*", text):
            text, point = " ".join(map(repr, reading.data.values)), "."
        elif not reading.data.n:
            text, point = "", digits(".")
        comma = {self.side("comma"): "decimal" if point == "," else ""}
        return {**self.holding(f"{text} {value.replace('.', point)}".lstrip()), **comma}

    def movable(self, inputs: Inputs) -> tuple[float, ...]:
        """The values, if they are few enough to drag."""
        values = inputs[self].data.values or ()
        return values if len(values) <= _MOST_MOVABLE and self.is_plain(inputs) else ()

    def replacing(self, inputs: Inputs, place: int, value: float) -> Texts:
        values = [value if i == place else x for i, x in enumerate(self.movable(inputs))]
        text = " ".join(typed(x, 15) for x in values).replace(".", digits("."))
        return self.holding(text, comma="decimal" if "," in text else "") if values else {}


class EventsField(MeasurementsField):
    """Counts or waits. A table may give each count its own exposure."""

    roles = "exposure", "count"

    def scan(self, text: str, options: Options) -> Work[Reading[Measurements]]:
        reading = yield from super().scan(text, options)
        table = reading.table
        if (
            table
            and table.roles
            and options.exposure is None
            and (others := numeric_columns(table))
        ):
            question = Unread(
                "Does another column give each count’s exposure, or the times that it was seen?"
            )
            question.table = table
            counts = [label for label in others if are_counts(table.sample(label))]
            raise question.offering("exposure", [*others, False]).offering("count", counts)
        return reading

    def in_a_link(self, reading: Reading[Measurements]) -> Texts:
        if not reading.exposures:
            return super().in_a_link(reading)
        counts, exposures = reading.data.values or (), reading.exposures
        rows = "\n".join(map("{:.15g},{!r}".format, counts[:LINK_ROOM], exposures))
        if not fits(rows):
            rows = f"{math.fsum(counts):.15g},{math.fsum(exposures)!r}"
        return self.holding(f"events,exposure\n{rows}", column="events", exposure="exposure")

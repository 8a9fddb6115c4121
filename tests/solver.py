"""An independent solver for the practice problems: SciPy and NumPy, from the drawn facts alone."""

import numpy as np
from scipy import stats

from tests import solver_more

MISTAKES = {
    "joint": ["unnormalised", "reversed"],
    "screening": ["unnormalised", "no-prior", "reversed", "added", "first-only"],
    "coin-box": ["unnormalised", "no-prior", "reversed", "swapped", "added"],
    "two-step": ["unnormalised", "old-prior", "swapped"],
    "beta": ["no-prior", "swapped", "old-prior"],
    "channel": ["sd-as-variance", "no-n", "no-prior"],
    "prediction": ["no-prior", "swapped", "old-prior"],
}


def columns(prior, chances, slip, step=""):
    """`chances` has a row for each observation."""
    chances = chances[:1] if slip == "first-only" else chances
    likelihood = chances.sum(0) if slip == "added" else chances.prod(0)
    product = likelihood if slip == "no-prior" else prior * likelihood
    slips = {"unnormalised": product, "reversed": likelihood}
    posterior = slips.get(slip, product / product.sum())
    named = {"prior": prior, "likelihood": likelihood, "product": product, "posterior": posterior}
    cells = {f"{step}{name}{i}": x for name, xs in named.items() for i, x in enumerate(xs)}
    return cells | {f"{step}evidence": product.sum()}, posterior


def box(facts, slip):
    thetas, prior = (
        np.array(facts["thetas"], float),
        np.array(facts["counts"]) / sum(facts["counts"]),
    )

    def chances(flips):
        return np.array(
            [thetas if (f == "H") != (slip == "swapped") else 1 - thetas for f in flips]
        )

    cells, posterior = columns(prior, chances(facts["flips"]), slip)
    belief = prior if slip == "old-prior" else posterior
    if "then" in facts:
        cells |= columns(belief, chances(facts["then"]), slip, "then-")[0]
    return cells | {"next": belief @ thetas}


def screening(facts, slip):
    rate, chances = float(facts["rate"]), [[facts["hits"], facts["alarms"]]] * facts["tests"]
    return columns(np.array([rate, 1 - rate]), np.array(chances, float), slip)[0]


def joint(facts, slip):
    cells, i, j = np.array(facts["counts"]) / np.sum(facts["counts"]), facts["row"], facts["column"]
    row, column = (
        x[k] for x, k in zip(stats.contingency.margins(cells), [(i, 0), (0, j)], strict=True)
    )
    by_row, by_column = {"reversed": (column, row), "unnormalised": (1, 1)}.get(slip, (row, column))
    both = cells[i, j]
    given = {"given-row": both / by_row, "given-column": both / by_column}
    return {"both": both, "row": row, "column": column, **given}


def beta(facts, slip):
    order = -1 if slip == "swapped" else 1
    prior = np.array([facts["a"], facts["b"]])
    a, b = last = prior * (slip != "no-prior") + [facts["heads"], facts["tails"]][::order]
    if "more heads" in facts:
        last = (prior if slip == "old-prior" else last) + [
            facts["more heads"],
            facts["more tails"],
        ][::order]
    mean = stats.beta.mean(*last)
    then = mean if slip == "old-prior" else stats.betabinom.pmf(2, 2, a, b) / mean
    cells = {"a": a, "b": b, "then-a": last[0], "then-b": last[1], "mode": (a - 1) / (a + b - 2)}
    return cells | {"mean": mean, "next": mean, "then": then, "both": mean * then}


def channel(facts, slip):
    power, n = -1 if slip == "sd-as-variance" else -2, 1 if slip == "no-n" else len(facts["values"])
    m, w0, w = np.mean(facts["values"]), facts["sigma0"] ** power, n * facts["sigma"] ** power
    mean = m if slip == "no-prior" else np.average([facts["mu0"], m], weights=[w0, w])
    return {"m": m, "w0": w0, "w": w, "precision": w0 + w, "mean": mean, "sd": (w0 + w) ** -0.5}


def solve(facts, slip=None):
    """Every blank's value by its key, for a student who makes one mistake or none."""
    solvers = solver_more.SOLVERS | {
        "thetas": box,
        "rate": screening,
        "row": joint,
        "a": beta,
        "mu0": channel,
    }
    return next(solver for key, solver in solvers.items() if key in facts)(facts, slip)


class Paper:
    """A student's page. Each number is used again either as written or as the calculator has it."""

    def __init__(self, facts, figures, luck):
        self.exact, self.figures, self.luck, self.written = solve(facts), figures, luck, {}

    def __getitem__(self, key):
        return self.luck.choice([float(self.written[key])] * 2 + [self.exact[key]])

    def write(self, key, *routes):
        value = self.luck.choice(routes) if routes else self.exact[key]
        figures = max(self.figures, 3 if value >= 10 else 2)  # at least one decimal
        self.written[key] = f"{value:#.{figures}g}"

    def columns(self, step=""):
        rows = [i for i in range(3) if f"prior{i}" in self.exact]
        for i in rows:
            self.write(f"{step}prior{i}", *([self[f"posterior{i}"]] if step else []))
            self.write(f"{step}likelihood{i}")
        kept = [self[f"{step}prior{i}"] * self[f"{step}likelihood{i}"] for i in rows]
        for i in rows:
            self.write(f"{step}product{i}", kept[i])
        products = [self[f"{step}product{i}"] for i in rows]
        self.write(f"{step}evidence", sum(products), sum(kept))
        for i in rows:
            total = self[f"{step}evidence"]
            routes = [
                x / y for x, y in [(products[i], total), (kept[i], total), (kept[i], sum(kept))]
            ]
            self.write(f"{step}posterior{i}", products[i] / sum(products), *routes)


def by_hand(facts, figures, luck):
    """Every blank's text, from a student who rounds as they go and takes any sound route."""
    paper = Paper(facts, figures, luck)
    for key in paper.exact:
        paper.write(key)
    if "prior0" in paper.exact:
        paper.columns()
        if "then" in facts:
            paper.columns("then-")
        if "thetas" in facts:
            thetas = enumerate(map(float, facts["thetas"]))
            paper.write("next", sum(theta * paper[f"posterior{i}"] for i, theta in thetas))
    elif "row" in facts:
        paper.write("given-row", paper["both"] / paper["row"])
        by_bayes = paper["given-row"] * paper["row"] / paper["column"]
        paper.write("given-column", paper["both"] / paper["column"], by_bayes)
    elif "mu0" in facts:
        w0, w = paper["w0"], paper["w"]
        paper.write("precision", w0 + w)
        weighted = w0 * facts["mu0"] + w * (
            paper["m"] if len(facts["values"]) > 1 else facts["values"][0]
        )
        paper.write("mean", weighted / (w0 + w), weighted / paper["precision"])
        paper.write("sd", paper["precision"] ** -0.5, (w0 + w) ** -0.5)
    else:
        paper.write("both", paper["next"] * paper["then"])
    return paper.written

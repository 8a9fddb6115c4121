"""The independent solver, for the topics that come after the first course."""

import numpy as np
from scipy import special, stats

MISTAKES = {
    "grid": ["no-prior", "reversed", "swapped", "unweighted"],
    "long-run": ["no-prior", "swapped", "trials-for-failures", "balancing", "one-sd"],
    "metropolis": ["upside-down", "uncapped", "wrong-way", "no-repeats"],
    "rates": ["no-prior", "n-for-exposure", "rate-as-scale", "plug-in"],
    "unknown-spread": ["spread-for-scale", "normal-for-t", "no-gap"],
    "categories": ["no-prior", "one-weight", "sd-as-variance"],
    "two-proportions": ["no-prior", "swapped", "wrong-order", "sds-added", "one-sd"],
}


def grid(facts, slip):
    thetas, heights = np.array(facts["points"], float), np.array(facts["heights"], float)
    prior, n, k = heights / heights.sum(), facts["flips"], facts["heads"]
    k = n - k if slip == "swapped" else k
    likelihood = thetas**k * (1 - thetas) ** (n - k)
    product = likelihood if slip == "no-prior" else prior * likelihood
    posterior = likelihood if slip == "reversed" else product / product.sum()
    named = {"prior": prior, "likelihood": likelihood, "product": product, "posterior": posterior}
    cells = {f"{name}{i}": x for name, xs in named.items() for i, x in enumerate(xs)}
    mean = thetas.mean() if slip == "unweighted" else posterior @ thetas
    return cells | {"evidence": product.sum(), "mean": mean}


def rough(mean, sd, slip):
    reach = sd if slip == "one-sd" else 2 * sd
    return {"mean": mean, "sd": sd, "low": mean - reach, "high": mean + reach}


def shapes(prior, hits, n, slip):
    counts = {"swapped": [n - hits, hits], "trials-for-failures": [hits, n]}
    return np.multiply(prior, slip != "no-prior") + counts.get(slip, [hits, n - hits])


def long_run(facts, slip):
    n, heads, theta, more = facts["n"], facts["heads"], float(facts["theta"]), facts.get("more", 0)
    a, b = shapes([1, 1], heads, n, slip)
    later = theta if slip == "balancing" else (heads + stats.binom.mean(more, theta)) / (n + more)
    cells = {"proportion": heads / n, "a": a, "b": b, "later": later}
    return cells | rough(stats.beta.mean(a, b), stats.beta.std(a, b), slip)


def metropolis(facts, slip):
    a, b = np.add(facts["shapes"], [facts["heads"], facts["tails"]])
    at, cells, draws, moved = float(facts["start"][0]), {}, [], []
    tries = np.array([facts["proposals"], facts["uniforms"]], float).T
    for step, (to, uniform) in enumerate(tries, 1):
        here, there = stats.beta.pdf([at, to], a, b) * special.beta(a, b)
        with np.errstate(all="ignore"):  # a mistake can take the chain out of range
            ratio = here / there if slip == "upside-down" and there else there / here
        chance = ratio if slip == "uncapped" else min(ratio, 1)
        if (uniform < chance) != (slip == "wrong-way"):
            moved.append(at := to)
        draws.append(at)
        named = {"here": here, "there": there, "ratio": ratio, "chance": chance, "position": at}
        cells |= {f"{name}{step}": x for name, x in named.items()}
    return cells | {"mean": np.mean(moved if slip == "no-repeats" and moved else draws)}


def rates(facts, slip):
    n, total = len(facts["values"]), sum(facts["values"])
    k, t = (n, total) if facts["waits"] else (total, n * facts["each"])
    t = n if slip == "n-for-exposure" else t
    a, b = np.multiply([facts["shape"], facts["rate"]], slip != "no-prior") + np.array([k, t])
    belief = stats.gamma(a, scale=b if slip == "rate-as-scale" else 1 / b)
    none = stats.poisson.pmf(0, a / b) if slip == "plug-in" else stats.nbinom.pmf(0, a, b / (b + 1))
    return {"k": k, "t": t, "a": a, "b": b, "mean": belief.mean(), "sd": belief.std(), "none": none}


def unknown_spread(facts, slip):
    if readings := facts.get("readings"):
        n, m, s = len(readings), np.mean(readings), np.std(readings, ddof=1)
    else:
        n, m, s = facts["n"], facts["m"], facts["s"]
    mu0, kappa0, nu0, variance0 = facts.get("guesses", (0, 0, -1, 0))
    kappa, nu, centre = kappa0 + n, nu0 + n, np.average([mu0, m], weights=[kappa0, n])
    gap = 0 if slip == "no-gap" else kappa0 * (mu0 - centre) ** 2 + n * (m - centre) ** 2
    variance = (nu0 * variance0 + (n - 1) * s**2 + gap) / nu
    scale = np.sqrt(variance / (1 if slip == "spread-for-scale" else kappa))
    shape = stats.norm() if slip == "normal-for-t" else stats.t(nu)
    low, high = centre + scale * np.round(shape.interval(0.95), 2 if slip == "normal-for-t" else 15)
    cells = {"m": m, "s": s, "kappa": kappa, "nu": nu, "centre": centre, "variance": variance}
    return cells | {"scale": scale, "low": low, "high": high}


def categories(facts, slip):
    weights = np.multiply(facts["weights"], slip != "no-prior") + facts["tallies"]
    total, asked = weights.sum(), facts["asked"]
    if slip == "one-weight":
        total = sum(facts["tallies"]) + facts["weights"][asked]
    means = weights / total
    variance = means[asked] * (1 - means[asked]) / (total + 1)
    if slip is None:
        means, variance = stats.dirichlet.mean(weights), stats.dirichlet.var(weights)[asked]
    cells = {f"weight{i}": x for i, x in enumerate(weights)}
    cells |= {f"mean{i}": x for i, x in enumerate(means)}
    return cells | {"total": total, "sd": variance if slip == "sd-as-variance" else variance**0.5}


def two_proportions(facts, slip):
    cells = {}
    for name, hits, n in zip("AB", facts["hits"], facts["sizes"], strict=True):
        a, b = shapes(facts["shapes"], hits, n, slip)
        named = {"a": a, "b": b, "mean": stats.beta.mean(a, b), "sd": stats.beta.std(a, b)}
        cells |= {f"{key}-{name}": x for key, x in named.items()}
    mean = (cells["mean-B"] - cells["mean-A"]) * (-1 if slip == "wrong-order" else 1)
    sd = (np.add if slip == "sds-added" else np.hypot)(cells["sd-A"], cells["sd-B"])
    return cells | rough(mean, sd, slip)


# By a fact that only that topic has.
SOLVERS = {
    "points": grid,
    "theta": long_run,
    "proposals": metropolis,
    "waits": rates,
    "s": unknown_spread,
    "readings": unknown_spread,
    "tallies": categories,
    "sizes": two_proportions,
}

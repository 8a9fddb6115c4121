"""Against the reference draws of posteriordb: `python -m tests.checks.posteriordb CLONE`."""

import json
import sys
import time
import zipfile
from pathlib import Path

import numpy as np

from bayes_py import Model
from tests.benchmarks.report import row


def regression(y, predictors, sigma="Flat(0, inf)", prior="Flat()"):
    """With the names that the reference has, and an intercept where a predictor is "1"."""
    names = [f"`beta[{i + 1}]`" for i in range(len(predictors))]
    mean = " + ".join(f"{name} * {x}" for name, x in zip(names, predictors, strict=True))
    lines = [f"{name} ~ {prior}" for name in names]
    return "\n".join([*lines, f"sigma ~ {sigma}", f"y_ ~ Normal({mean}, sigma)", f"y_ = {y}"])


def lagged(data):
    y = data["y"]
    return {"y": y[5:], **{f"x{k}": y[5 - k : -k] for k in range(1, 6)}}


def by_column(y, centred=False):
    def columns(data):
        table = np.array(data["X"]) - centred * np.mean(data["X"], 0)
        return {"y": data[y], **{f"x{i + 1}": x for i, x in enumerate(table.T)}}

    return columns


SHRUB = ["diam1", "diam2", "canopy_height", "total_height", "density"]
AGES = [f"(age_discrete = {age})" for age in (2, 3, 4)]
VOTE = regression("partyid7", ["1", "real_ideo", "race_adj", *AGES, "educ1", "gender", "income"])
BLR = regression("y", [f"x{i + 1}" for i in range(5)], "HalfNormal(10)", "Normal(0, 10)")
MODELS = {
    "earnings-earn_height": (regression("earn", ["1", "height"]), dict),
    "earnings-logearn_interaction": (
        regression("log(earn)", ["1", "height", "male", "height * male"]),
        dict,
    ),
    "kidiq-kidscore_momiq": (regression("kid_score", ["1", "mom_iq"], "HalfCauchy(2.5)"), dict),
    "kidiq-kidscore_interaction": (
        regression("kid_score", ["1", "mom_hs", "mom_iq", "mom_hs * mom_iq"], "HalfCauchy(2.5)"),
        dict,
    ),
    "mesquite-mesquite": (regression("weight", ["1", *SHRUB, "group"]), dict),
    "mesquite-logmesquite": (
        regression("log(weight)", ["1", *(f"log({x})" for x in SHRUB), "group"]),
        dict,
    ),
    "nes1972-nes": (VOTE, dict),
    "nes2000-nes": (VOTE, dict),
    "sblrc-blr": (BLR, by_column("y")),
    "sblri-blr": (BLR, by_column("y")),
    "arK-arK": (
        "alpha ~ Normal(0, 10)\n"
        + regression(
            "y", [f"x{k + 1}" for k in range(5)], "HalfCauchy(2.5)", "Normal(0, 10)"
        ).replace("Normal(`", "Normal(alpha + `"),
        lagged,
    ),
    "diamonds-diamonds": (
        "Intercept ~ StudentT(3, 8, 10)\n"
        + regression(
            "y",
            [f"x{i + 2}" for i in range(24)],
            "Truncated(StudentT(3, 0, 10), 0, inf)",
            "Normal(0, 1)",
        )
        .replace("Normal(`", "Normal(Intercept + `")
        .replace("beta", "b"),
        by_column("Y", centred=True),
    ),
    "kilpisjarvi_mod-kilpisjarvi": (
        "alpha ~ Normal(pmualpha, psalpha)\nbeta ~ Normal(pmubeta, psbeta)\n"
        "sigma ~ Flat(0, inf)\ny ~ Normal(alpha + beta * x, sigma)",
        dict,
    ),
    "eight_schools-eight_schools_noncentered": (  # written here in the centred form
        "mu ~ Normal(0, 5)\ntau ~ HalfCauchy(5)\ntheta[j] ~ Normal(mu, tau)\n"
        "y ~ Normal(theta[j], sigma)",
        lambda data: {**data, "j": range(1, 9)},
    ),
    "low_dim_gauss_mix-low_dim_gauss_mix": (
        "`mu[1]` ~ Normal(0, 2)\n`mu[2]` ~ Normal(0, 2)\ngiven `mu[1]` < `mu[2]`\n"
        "`sigma[1]` ~ HalfNormal(2)\n`sigma[2]` ~ HalfNormal(2)\ntheta ~ Beta(5, 5)\n"
        "y ~ Mixture(theta, Normal(`mu[1]`, `sigma[1]`), 1 - theta, Normal(`mu[2]`, `sigma[2]`))",
        dict,
    ),
}


def unzipped(path):
    with zipfile.ZipFile(path) as archive:
        return json.loads(archive.read(archive.namelist()[0]))


def main(folder):
    row("Posterior", "Unknowns", "ms", "Worst mean, in sds", "Worst sd", "Worst in errors")
    worst = 0
    for name, (text, columns) in MODELS.items():
        data = columns(unzipped(folder / f"data/data/{name.partition('-')[0]}.json.zip"))
        chains = unzipped(folder / f"reference_posteriors/draws/draws/{name}.json.zip")
        start = time.perf_counter()
        model = Model(text, data)
        model.solved()
        took, gaps = 1000 * (time.perf_counter() - start), []
        for key in chains[0]:
            draws = np.concatenate([chain[key] for chain in chains])
            ours = model[f"`{key}`" if f"`{key}`" in text else key]
            gap, sd = abs(ours.mean - draws.mean()), draws.std()
            error = np.hypot(ours.mean.error, sd / len(draws) ** 0.5)
            gaps.append([gap / sd, abs(ours.sd / sd - 1), gap / error])
        row(name, len(gaps), took, *map(float, np.max(gaps, 0)))
        worst = max(worst, np.max(gaps, 0)[2])
    return worst > 4.5


if __name__ == "__main__":
    sys.exit(int(main(Path(sys.argv[1], "posterior_database"))))

"""Models that between them use the whole notation.

Stan is slow to compile, so each packs in many small problems that have nothing to do with each
other. That also leaves most of them with an exact answer.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple


class Case(NamedTuple):
    name: str
    text: str
    compared: str  # names, and members such as effect[0], by their place
    data: Mapping[str, Sequence[Any]] | None = None
    more: Mapping[str, Sequence[Any]] | None = None  # for Model.update
    in_stan: bool = True


COUNTS = """
a ~ Beta(2, 3)
ya ~ Bernoulli(a)
ya = 1, 0, 1, 1
b ~ Beta(mean=0.3, sd=0.1)
tries = 12
yb ~ Binomial(tries, b)
yb = 7
c ~ Gamma(3, 2)
yc ~ Poisson(c)
yc = 3, 5, 2
d ~ Beta(mode=0.3, strength=8)
yd ~ Geometric(d)
yd = 1, 4, 2
f ~ Beta(mean=0.6, strength=10)
yf ~ NegativeBinomial(2.5, f)
yf = 0, 6, 3
g ~ Gamma(mode=4, sd=2)
yg ~ NegativeBinomial(r=3, mean=g)
yg = 9, 2
new_a ~ Bernoulli(a)
new_b ~ Binomial(2 * tries, b)
new_c ~ Poisson(mean=c)
new_d ~ Geometric(d)
new_f ~ NegativeBinomial(2.5, f)
hand ~ Hypergeometric(20, 7, 5)
spread ~ NegativeBinomial(mean=4, variance=9)
die ~ Discrete([4, 6, 8])
roll ~ Discrete(1..die)
tenth ~ Discrete(0..1 by 0.1, tenth^2)
coin ~ Discrete({0.5: 3, 0.9: 1})
ratio = roll / die
exact = tenth + 0.2 = 0.9
"""
REALS = """
a ~ Normal(1, variance=4)
ya ~ StudentT(4, a, 2)
ya = 3.1, 0.2, 5.5
b ~ StudentT(5, 1, sd=2)
yb ~ Cauchy(b, 1.5)
yb = 2.5, 3.0
c ~ Pareto(2, 3)
yc ~ Uniform(0, c)
yc = 1.5, 40.0, 7.0
d ~ Triangular(0, 1, 4)
yd ~ Triangular(-1, d, 5)
yd = 2.0, 3.5
f ~ InverseGamma(4, 6)
yf ~ Normal(0, variance=f)
yf = 1.2, -3.1
g ~ LogNormal(0.5, 0.4)
yg ~ Weibull(g, 3)
yg = 2.2, 3.9, 1.0
h ~ HalfNormal(2)
yh ~ HalfCauchy(h)
yh = 0.7, 4.0
j ~ HalfCauchy(2)
yj ~ HalfNormal(j)
yj = 1.0, 2.5, 0.3, 1.7, 2.2, 0.9
k ~ Weibull(2, 3)
yk ~ Pareto(1, k)
yk = 1.3, 2.0
m ~ Exponential(mean=3)
ym ~ Gamma(2, scale=m)
ym = 4.0, 9.0
n ~ Uniform(1, 3)
yn ~ InverseGamma(n, 2)
yn = 0.8, 1.1
q ~ LogNormal(mean=3, sd=1)
r ~ InverseGamma(mean=3, precision=2)
new_a ~ Normal(a, precision=4)
new_d ~ Triangular(-1, d, 5)
new_g ~ Weibull(1 + g, 3)
new_h ~ HalfNormal(h)
new_k ~ Pareto(1, 4 + k)
new_m ~ Gamma(mean=m, sd=1)
mixed = max(sin(a), cos(a), 0) + abs(a) - -a^2 / 2 + if(not a > 1 or a > 3, 1 / 2, logistic(a))
"""
MADE = """
a ~ Density((cos(pi * a) + 2)^2, 0, 1)
ya ~ Binomial(3, a)
ya = 2
flat ~ Flat()
measured ~ Normal(flat, 2)
measured = 7.5
b ~ Normal(2, 3)
yb ~ Truncated(Normal(b, 2), 0, inf)
yb = 3.0, 4.5, 2.2, 6.0
c ~ Mixture(3, Beta(2, 5), 1, Beta(5, 2))
yc ~ Binomial(6, c)
yc = 3
d ~ Truncated(Mixture(0.5, Normal(0.3, 0.2), 0.5, Normal(0.7, 0.2)), 0, 1)
yd ~ Bernoulli(d)
yd = 1, 1
rate ~ Flat(0, inf)
calls ~ Poisson(rate)
calls = 4, 2
f ~ Gamma(2, 1)
yf ~ Truncated(Poisson(f), 1, 6)
yf = 1, 2, 1, 4, 6
w ~ Flat(0, 1)
yw ~ Mixture(w, Discrete([0]), 1 - w, Poisson(3))
yw = 0, 0, 4, 0, 2
g ~ Beta(2, 2)
yg ~ Mixture(g, HalfNormal(1), 1 - g, Normal(0, 2))
yg = 0.5, -1.0, 0.2
h ~ Beta(1, 1)
yh ~ Discrete({"red": h, "green": 1 - h, "blue": 1})
yh = "red", "red", "blue", "green", "red"
new_b ~ Truncated(Normal(b, 2), 3, 8)
new_f ~ Truncated(Poisson(f), 1, 6)
new_w ~ Mixture(w, Discrete([0]), 1 - w, Poisson(3))
spike ~ Mixture(0.3, Discrete([0]), 0.7, Normal(2, 1))
"""
CONDITIONS = """
a ~ Gamma(2, 20)
last ~ Exponential(a)
given last > 30
b ~ Gamma(3, 10)
limits = 2.0, 5.0, 9.0
wait ~ Weibull(1.5, 1 / b)
given wait > limits
c ~ Gamma(2, 1)
count ~ Poisson(c)
given count >= 3
d ~ Beta(2, 2)
trials ~ Geometric(d)
given [2, 1] <= trials < [5, 3.5]
f ~ Normal(0, 2)
low ~ Normal(f, 1)
given low < [-1.0, 0.5]
g ~ Normal(178, 7.7)
h ~ Normal(178, 7.7)
given g > h
j ~ Normal(0.5, 0.4)
yj ~ Binomial(4, j)
yj = 0
k ~ Normal(1, 2)
new_k ~ Poisson(k)
m ~ Normal(0, 1)
given abs(m - 1) < 1.5
n ~ Normal(1, 1)
new_n ~ Exponential(n + 1)
q ~ Beta(2, 2)
life ~ Mixture(q, HalfNormal(1), 1 - q, Triangular(0, 1, 6))
given 0.5 < life < [2, 4]
"""
DISCRETE = """
state ~ Discrete({"ill": 0.1, "well": 0.9})
chance = {"ill": 0.9, "well": 0.09}
test ~ Bernoulli(chance[state])
test = 1
is_ill = state = "ill"
sides ~ Discrete([4, 6, 8, 12], [4, 3, 2, 1])
roll ~ Discrete(1..sides)
roll = 5
marked ~ Discrete(0..12, 1 / (1 + marked))
seen ~ Hypergeometric(12, marked, 4)
seen = 2
first ~ Discrete(1..6)
second ~ Discrete(1..6)
given first + second >= 8
effect ~ Mixture(0.5, Discrete([0]), 0.5, Normal(0, 1))
y ~ Normal(effect, 1)
y = 1.5
"""
ROWS = """
α ~ Normal(0, 2)
real ~ Normal(0, 2)
`the slope` = real / 2
lambda = α + `the slope` * (dose - min(dose)) + {"f": 0.5, "m": 0}[sex]
死亡 ~ Binomial(n, logistic(lambda))
pm ~ Gamma(2, 1)
päivät ~ Poisson(pm * n)
each ~ Poisson(pm * n)
beta = α + pm
slope = `the slope`
next ~ Binomial(5, logistic(α))
"""
GROUPS = """
mu ~ Normal(0, 5)
tau ~ HalfNormal(3)
effect[school] ~ Normal(mu, tau)
level[school] = effect[school] + size
y ~ Normal(level[school], 2)
gap = effect["B"] - effect["A"]
odds[tank] ~ Gamma(2, 2)
p[tank] = odds[tank] / (1 + odds[tank])
alive ~ Binomial(10, p[tank])
new[tank] ~ Binomial(10, p[tank])
"""
TIED = """
mu ~ Flat()
s ~ Density(1 / s, 0, inf)
y ~ Normal(mu, s)
y = 4.1, 5.6, 3.2, 6.0, 4.9, 5.3, 7.1, 4.4, 2.9, 5.0
next ~ Normal(mu, s)
gain[plot] ~ Normal(0, 1)
given gain[plot] > 0
crop ~ Normal(gain[plot], 1)
"""
CHANGE = """
change ~ Discrete(1..7)
before ~ Exponential(0.5)
after ~ Exponential(0.5)
count ~ Poisson(if(year <= change, before, after))
kind[year] ~ Discrete({"calm": 2, "wild": 1})
swing ~ Normal(0, {"calm": 1, "wild": 3}[kind[year]])
is_wild = kind[2] = "wild"
"""

CASES = [
    Case(
        "counts",
        COUNTS,
        "a b c d f g new_a new_b new_c new_d new_f hand spread die roll tenth coin ratio exact",
        more={"yc": [8, 9]},
    ),
    Case("reals", REALS, "a b c d f g h j k m n q r new_a new_d new_g new_h new_k new_m mixed"),
    Case("made", MADE, "a flat rate b c d f w g h new_b new_f new_w spike"),
    Case("conditions", CONDITIONS, "a last b c d f g h j k new_k m n q"),
    Case("discrete", DISCRETE, "is_ill sides marked first effect", in_stan=False),
    Case(
        "rows",
        ROWS,
        "beta slope next",
        {
            "dose": [1.0, 2.0, None, 3.0, 4.0, 5.0],
            "sex": ["f", "m", "f", "m", "f", "m"],
            "n": [5, 6, 5, 4, 5, 7],
            "死亡": [0, 2, 3, None, 4, 7],
            "päivät": [None, 9, 4, 7, 6, 12],
        },
    ),
    Case(
        "groups",
        GROUPS,
        "mu tau gap effect[0] effect[2] p[0] p[2] new[1]",
        {
            "school": ["B", "A", "B", "C", "A", None],
            "size": [1, 0, 1, 3, 0, 2],
            "y": [4.0, -1.0, 6.5, 2.0, 0.5, 9.0],
            "tank": [30, 10, 20, 10, 30, 20],
            "alive": [9, 2, 5, 3, None, 6],
        },
    ),
    Case("tied", TIED, "mu s next gain[0] gain[1]", {"plot": [1, 2, 2], "crop": [-1, 0.5, 2]}),
    Case(
        "change",
        CHANGE,
        "change before after is_wild",
        {
            "year": [1, 2, 3, 4, 5, 6, 7, 8],
            "count": [4, 5, 3, 2, 1, 0, 2, 1],
            "swing": [0.2, 2.1, -0.7, 4.0, 1.1, -0.3, 0.0, -2.5],
        },
        in_stan=False,
    ),
]

"""Any prior, any likelihood and any question, in the notation of docs/models.md."""

from htpy import Node, p

from bayes_py.work import Work
from bayes_site.course.own_model import ACROSS, ASK, DATA, MODEL, UP
from bayes_site.text.language import N_, Story, Verbatim, _
from bayes_site.views.page import Example, Fold, Page, Report, Scene
from bayes_site.views.sections.working import program_listing

# These import their views late, since other pages never fetch them.


def compute(scene: Scene) -> Work[Report]:
    from bayes_site.views.modelling.report import report

    return report(scene)


def solution(scene: Scene) -> Work[Node]:
    from bayes_site.views.modelling.derivation import worked

    return worked(scene)


def simulated(scene: Scene) -> Work[Node]:
    from bayes_site.views.modelling.simulated import simulations

    return simulations(scene)


def together(scene: Scene) -> Work[Node]:
    from bayes_site.views.modelling.draws.joint import joint

    return joint(scene)


def diagnostics(scene: Scene) -> Work[Node]:
    from bayes_site.views.modelling.building import solved

    if not (of := (yield from solved(scene.inputs))).is_sampled:
        return p[_("This posterior is worked out exactly, so it has no chains to check.")]
    from bayes_site.views.modelling.draws.checks import checks

    return checks(of)


def onward(scene: Scene) -> Node:
    from bayes_site.views.modelling.onward import exports

    return exports(scene)


def in_python(scene: Scene) -> Node:
    from bayes_site.views.modelling.report import program

    return program_listing(program(scene.inputs))


def example(label: str, story: str, model: str, ask: str, data: str = "") -> Example:
    """Lines are parted by "; " here."""
    texts = {"model": Story.of(story, *model.split("; ")), "ask": Verbatim(ask.replace("; ", "\n"))}
    return Example(label, {**texts, "data": Verbatim(data)} if data else texts)


PAGE = Page(
    name="model",
    order=50,
    title=N_("Your own model"),
    question=N_("Write any prior and any likelihood, and ask what you like."),
    compute=compute,
    fields=[MODEL, ASK, DATA],
    examples=[
        Example(N_("A globe"), {}),
        example(
            N_("Which die?"),
            N_("One of five dice was rolled twice."),
            "sides ~ Discrete([4, 6, 8, 12, 20]); roll ~ Discrete(1..sides); roll = 5, 7; "
            "next ~ Discrete(1..sides)",
            "P(sides = 8); P(next > 8)",
        ),
        example(
            N_("A test"),
            N_("A good test for a rare illness is positive."),
            "ill ~ Bernoulli(1%); positive ~ Bernoulli(if(ill, 90%, 9%)); positive = 1; "
            "again ~ Bernoulli(if(ill, 90%, 9%))",
            "P(ill); P(ill | again = 1)",
        ),
        example(
            N_("Taxis"),
            N_("The town numbers its taxis from 1. You see three."),
            "taxis ~ Discrete(1..1000, 1 / taxis); seen ~ Discrete(1..taxis); seen = 37, 112, 64",
            "median(taxis); P(taxis > 200)",
        ),
        example(
            N_("The next 100"),
            N_("Of 40 seeds, 7 failed. How will the next 100 do?"),
            "p ~ Beta(1, 4); failed ~ Binomial(40, p); failed = 7; more ~ Binomial(100, p)",
            "P(more >= 20); interval(more, 90%)",
        ),
        example(
            N_("Two opinions"),
            N_("The coin favours one side, but you do not know which."),
            "p ~ Mixture(0.5, Beta(6, 14), 0.5, Beta(14, 6)); heads ~ Binomial(10, p); heads = 6",
            "P(p > 0.5); hdi(p, 80%)",
        ),
        example(
            N_("A late friend"),
            N_("Your friend is never later than some limit."),
            "limit ~ Uniform(0, 60); late ~ Uniform(0, limit); late = 12, 20, 7; "
            "next ~ Uniform(0, limit)",
            "hdi(limit, 90%); P(next > 20)",
        ),
        example(
            N_("Light bulbs"),
            N_("Three bulbs have failed, and one still burns after 30 months."),
            "rate ~ Gamma(2, 30); life ~ Exponential(rate); life = 9, 22, 14; "
            "last ~ Exponential(rate); given last > 30",
            "mean(1 / rate); median(last)",
        ),
        example(
            N_("An outlier"),
            N_("Heavy tails let the model shrug off one wild reading."),
            "mass ~ Normal(10, 5); reading ~ StudentT(3, mass, 0.5); "
            "reading = 9.6, 10.3, 9.9, 10.1, 17",
            "interval(mass, 90%)",
        ),
        example(
            N_("Fish in a pond"),
            N_("You tag 20 fish. Of the next 25 caught, 4 have tags."),
            "fish ~ Discrete(41..600); tagged ~ Hypergeometric(fish, 20, 25); tagged = 4",
            "median(fish); interval(fish, 80%)",
        ),
        example(
            N_("How many to bake?"),
            N_("A cake sells for 8 and costs 3 to make."),
            "rate ~ Gamma(mean=10, sd=5); sold ~ Poisson(rate); sold = 12, 9, 14; "
            "demand ~ Poisson(rate)",
            "best(cakes, 0..25, 8 * min(cakes, demand) - 3 * cakes); mean(demand)",
        ),
        example(
            N_("From a table"),
            N_("The faults and the kilometres come from the table below."),
            "rate ~ Exponential(mean=1); faults ~ Poisson(rate * km)",
            "P(rate < 0.5)",
            "cable,km,faults\nA,12,4\nB,30,13\nC,8,2\nD,21,10",
        ),
        example(
            N_("Two groups"),
            N_("Of 80 untreated patients 19 fell ill, and of 75 treated ones 9."),
            "plain ~ Beta(1, 1); treated ~ Beta(1, 1); a ~ Binomial(80, plain); a = 19; "
            "b ~ Binomial(75, treated); b = 9; odds_ratio = (treated / (1 - treated)) / (plain / "
            "(1 - plain))",
            "P(treated < plain); interval(odds_ratio, 95%)",
        ),
        example(
            N_("A line"),
            N_("On which day of the year does the ice melt? The data is made up."),
            "a ~ Normal(0, 2000); slope ~ Normal(0, 1); noise ~ Exponential(mean=10); "
            "day ~ Normal(a + slope * year, noise); in_2030 ~ Normal(a + slope * 2030, noise)",
            "P(slope < 0); interval(in_2030, 90%)",
            "year,day\n1965,131\n1970,126\n1975,119\n1980,129\n1985,127\n1990,116\n1995,123\n"
            "2000,118\n2005,120\n2010,115\n2015,108\n2020,114",
        ),
        example(
            N_("Dose and response"),
            N_("Each dose was tried on 12 plants."),
            "a ~ Normal(0, 5); b ~ Normal(0, 2); wilted ~ Binomial(12, logistic(a + b * dose))",
            "median(-a / b); interval(logistic(a + b * 5), 90%)",
            "dose,wilted\n0,1\n1,1\n2,4\n3,5\n4,9\n6,11",
        ),
        example(
            N_("When did it change?"),
            N_("The crossing was rebuilt, but no one remembers when."),
            "change ~ Discrete(2012..2023); before ~ Exponential(mean=5); "
            "after ~ Exponential(mean=5); crashes ~ Poisson(if(year < change, before, after))",
            "P(change = 2018); median(after / before)",
            "year,crashes\n2011,6\n2012,4\n2013,7\n2014,5\n2015,8\n2016,4\n2017,5\n2018,2\n"
            "2019,3\n2020,1\n2021,2\n2022,0\n2023,2",
        ),
        example(
            N_("Eight schools"),
            N_("Each school measured the effect of coaching, with some error (Rubin, 1981)."),
            "mu ~ Normal(0, 5); tau ~ HalfCauchy(5); effect[school] ~ Normal(mu, tau); "
            "y ~ Normal(effect[school], error)",
            'mean(effect["A"]); P(effect["A"] > effect["C"])',
            "school,y,error\nA,28,15\nB,8,10\nC,-3,16\nD,7,11\nE,-1,9\nF,1,11\nG,18,10\nH,12,18",
        ),
    ],
    idea=[
        N_(
            "Every model is the same rule: the posterior is the prior times the likelihood. Write "
            "a line with ~ for the unknown, another for how the data arises from it, and one with "
            "= for what you saw. A line with ~ that has no data is a prediction."
        ),
        N_(
            "Ask with P, odds, bayes_factor, mean, sd, variance, median, mode, quantile, interval, "
            "hdi, evidence or best. A bar means “given”, as in P(a > 1 | b = 0). Put prior( ) "
            "around a question to ask it before the data. Decimals take a point."
        ),
        N_(
            "A model may have many unknowns, as a line has a slope and a height. Write "
            "effect[school] ~ … for one unknown at each level of the column school. The answers "
            "then come from random draws, and the same text always gives the same ones."
        ),
    ],
    folds=[
        Fold("solution", N_("The worked solution"), solution),
        Fold("simulated", N_("Simulated data beside the real data"), simulated),
        Fold("joint", N_("Two unknowns together"), together, [ACROSS, UP]),
        Fold("checks", N_("Traces and diagnostics"), diagnostics),
        Fold("python", N_("Show as Python"), in_python),
        Fold("export", N_("Export to PyMC or Stan"), onward, needs_answer=False),
    ],
)

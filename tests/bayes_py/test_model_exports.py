"""What the exports say. `python3 build.py check-exports` runs them."""

import ast
import json
import re
import time

import pytest

from bayes_py import Model
from bayes_py.models.exports.forms import usual
from bayes_py.models.exports.lines import number_in
from bayes_py.models.exports.pymc import as_pymc
from bayes_py.models.exports.stan import as_stan
from bayes_py.models.families import FAMILIES
from bayes_py.models.tree import ModelError, constant
from tests.onward.cases import CASES

pytestmark = pytest.mark.filterwarnings("ignore:Left out")


def program_of(text, data=None):
    return Model(text, data).posterior.program


def test_a_model_reads_as_one_would_write_it():
    program = program_of(
        "p ~ Beta(2, 2)\nn = 6\nwater ~ Binomial(n, p)\nwater = 4\nnext ~ Binomial(10, p)"
    )
    script, (source, data) = as_pymc(program), as_stan(program)
    assert 'pm.Binomial("water", n=n, p=p, observed=water)' in script
    assert script.index("pm.sample(") < script.index('next = pm.Binomial("next", n=10, p=p)')
    assert "real<lower=0, upper=1> p;" in source
    assert "water ~ binomial(n, p);" in source
    assert "generated quantities {\n  int next = binomial_rng(10, p);" in source
    assert json.loads(data) == {"n": 6, "water": 4}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_every_name_in_an_export_is_defined(case):
    program = program_of(case.text, case.data)
    nodes = list(ast.walk(ast.parse(as_pymc(program))))
    names = [x for x in nodes if isinstance(x, ast.Name)]
    defined = {x.id for x in names if isinstance(x.ctx, ast.Store)}
    given = {"az", "np", "pm", "pt", "print", "range", "shares", "weights", "__name__"}
    assert {x.id for x in names} <= defined | given
    if case.in_stan:
        source, data = as_stan(program)
        declared = re.search(r"^data \{(.*?)^\}", source, re.M | re.S)[1]
        assert re.findall(r"(\w+);", declared) == list(json.loads(data))


@pytest.mark.parametrize(
    ("name", "form"), [(name, form) for name, x in FAMILIES.items() for form in x.forms]
)
def test_named_arguments_mean_what_they_do_in_the_library(name, form):
    typical = {"mean": 0.3, "mode": 0.4, "sd": 0.7, "variance": 0.6, "precision": 1.7}
    values = {x: typical.get(x, 3.0 + i) for i, x in enumerate(form.split())}
    terms = usual(name, {x: constant(value) for x, value in values.items()})
    expected = FAMILIES[name].forms[form](*values.values())
    assert list(map(number_in, terms)) == pytest.approx(list(expected))


@pytest.mark.parametrize(
    ("expression", "python", "stan"),
    [
        ("a - (a - 1)", "a - (a - 1)", "a - (a - 1)"),
        ("a / (2 * a)", "a / (2 * a)", "a / (2 * a)"),
        ("(-a)^2 - a^-1", "(-a) ** 2 - a ** (-1)", "(-a)^2 - a^(-1)"),
        ("1 / 2 * a", "1.0 / 2 * a", "1.0 / 2 * a"),
        ("2 * (a > 1)", "2.0 * pt.where(a > 1, 1.0, 0.0)", "2.0 * ((a > 1) ? 1 : 0)"),
    ],
)
def test_arithmetic_keeps_its_meaning(expression, python, stan):
    program = program_of(f"a ~ Normal(0, 1)\nb = {expression}")
    assert python in as_pymc(program)
    assert f"b = {stan};" in as_stan(program)[0]


def test_a_prior_is_cut_off_only_where_a_line_needs_it():
    text = "p[g] ~ Normal(0.5, 1)\ny ~ Bernoulli(p[{}])"
    data = {"g": ["a", "b"], "y": [1, 0]}
    assert "vector<lower=0, upper=1>[N_g] p;" in as_stan(program_of(text.format("g"), data))[0]
    assert "vector[N_g] p;" in as_stan(program_of(text.format('"a"'), data))[0]


def test_each_line_leaves_out_its_own_missing_rows_and_takes_later_data():
    model = Model(
        "b ~ Normal(0, 1)\ny ~ Normal(b * x, 1)\nz ~ Normal(b * x, 1)",
        {"x": [1, 2, None], "y": [None, 5, 6], "z": [7, 8, 9]},
    ).update({"x": [4], "y": [0], "z": [None]})
    source, data = as_stan(model.posterior.program)
    lists = {name: x for name, x in json.loads(data).items() if isinstance(x, list)}
    assert lists == {"x": [2, 4], "y": [5, 0], "x_2": [1, 2], "z": [7, 8]}
    assert "z[i] ~ normal(b * x_2[i], 1);" in source


@pytest.mark.parametrize(
    "name",
    ['"); boom() #', "*/ boom() /*", "boom()\\", "a\u2028boom()", "a\rboom()", "{boom()}", "ﬁ½"],
)
def test_a_name_or_a_level_never_becomes_code(name):
    level = f"'''\"\"\"\n{name}\nboom()"
    program = program_of(
        f"`{name}`[`g{name}`] ~ Normal(0, 1)\ny ~ Normal(`{name}`[`g{name}`], 1)\n"
        f"kind ~ Discrete(`g{name}`)",
        {f"g{name}": [level, "b"], "y": [1, 2]},
    )
    nodes = list(ast.walk(ast.parse(as_pymc(program))))
    assert not any("boom" in ast.unparse(x.func) for x in nodes if isinstance(x, ast.Call))
    assert level in {x.value for x in nodes if isinstance(x, ast.Constant)}
    source, data = as_stan(program)
    assert "boom(" not in source + data
    assert (re.sub("//.*", "", source) + data).isascii()


def test_names_that_clash_are_kept_apart():
    names = ["α", "alpha", "lambda", "pm", "target", "雨", "雪", "`a b`", "a_b", "y_lpdf", "i"]
    program = program_of("\n".join(f"{x} ~ Normal(0, 1)" for x in names))
    assert re.findall(r"(\w+) = pm\.Normal", as_pymc(program)) == [
        *("α", "alpha", "lambda_2", "pm_2", "target", "雨", "雪", "a_b_2", "a_b", "y_lpdf", "i")
    ]
    assert re.findall(r"real (\w+);", as_stan(program)[0]) == [
        *(
            "alpha_2",
            "alpha",
            "lambda",
            "pm",
            "target_2",
            "x",
            "x_2",
            "a_b_2",
            "a_b",
            "y_lpdf_",
            "i",
        )
    ]


@pytest.mark.parametrize(
    ("text", "line", "exports"),
    [
        ("y ~ Poisson(n)\ny = 3\nn ~ Discrete(1..9)", 3, [as_stan]),
        ("t ~ Exponential(1)\nx ~ Density(x^t, 0, 1)\nx = 0.5", 2, [as_pymc, as_stan]),
        ("m ~ Normal(0, 1)\nx ~ Normal(m, 1)\ngiven abs(x) > [1, 2]", 3, [as_pymc, as_stan]),
        ("m ~ Normal(0, 1)\nx ~ Truncated(Discrete([1, 5, 7]), 2, 9)", 2, [as_pymc, as_stan]),
    ],
)
def test_a_refusal_names_its_line(text, line, exports):
    for export in exports:
        with pytest.raises(ModelError, match=r"Stan|PyMC") as refusal:
            export(program_of(text))
        assert text.count("\n", 0, refusal.value.span[0]) + 1 == line


def test_a_large_table_exports_quickly():
    rows = range(10_000)
    program = program_of(
        "a[g] ~ Normal(0, 1)\nb ~ Normal(0, 1)\nmu = a[g] + b * x\ny ~ Normal(mu, 1)",
        {"g": [i % 50 for i in rows], "x": [i / 7 for i in rows], "y": [i / 3 for i in rows]},
    )
    start = time.process_time()
    script, (_source, data) = as_pymc(program), as_stan(program)
    assert time.process_time() - start < 2
    assert "a[g_index] + b * x" in script
    assert json.loads(data)["g_index"] == [i % 50 + 1 for i in rows]

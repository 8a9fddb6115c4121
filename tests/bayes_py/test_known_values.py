"""Values from the course, from textbooks, and from SciPy and mpmath at the extremes."""

import json
import math
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import bayes_py

LINES = Path(__file__).with_name("known_values.jsonl").read_text("utf-8").splitlines()


@pytest.mark.parametrize("case", list(map(json.loads, LINES)), ids=lambda case: case["about"])
def test_known_value(case):
    names = {**vars(bayes_py), "exp": math.exp, "nan": math.nan}
    if case["value"] == "BayesError":
        with pytest.raises(bayes_py.BayesError):
            eval(case["call"], names)
    else:
        value = eval(case["call"], names)
        assert np.shape(value) == np.shape(case["value"])
        np.testing.assert_allclose(value, case["value"], rtol=case.get("rel", 1e-9))


def test_import_needs_only_the_standard_library():
    code = "import sys; sys.path.insert(0, sys.argv[1]); import bayes_py"
    root = Path(bayes_py.__file__).parents[1]
    assert subprocess.run([sys.executable, "-S", "-c", code, root]).returncode == 0

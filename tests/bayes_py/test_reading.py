import math
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bayes_py import BayesError, Flips, read_flips, read_numbers
from bayes_py.reading.digits import read_number

pytestmark = pytest.mark.filterwarnings("ignore:Left out")
READINGS = [3.1, 7.9, 7.0]


@pytest.mark.parametrize(
    "text",
    [
        "3.1, 7.9, 7.0",
        "3.1,7.9,7.0",
        "3.1,7.9, 7",
        "3.1, 7.9,\n7.0",
        "3.1,\n7.9,\n7.0,",
        "3.1 7.9\n7",
        "3,1 7,9 7,0",
        "3,1, 7,9, 7",
        "3,1; 7,9; 7,0",
        "3,1;7,9;7",
        "3,1\t7,9\t7",
        "3,1\r\n7,9\r\n7,0\r\n",
        "3.1\r7.9\r7",
        "x = (3.1, 7.9, 7.0)",
        "y <- c(3.1, 7.9, 7)",
        "np.array([3.1, 7.9,\n 7. ])",
        "x = 3.1, 7.9, 7",
        "３．１、７．９、７．０",
        "３．１，７．９，７",
        "31/10 0.79e1 +7",
        "value\n3.1\nNA\n7.9\n7.0",
        "NA\n3.1\n7.9\n#N/A\n7.0",
        "x1\n3.1\n7.9\n7",
        "Signal strength (dB)\n3,1\n7,9\n7",
        "Signal, dB\n3,1\n7,9\n7,0",
        "Run 2\n\n# by the lab\nvalue\n-----\n3.1\n7.9\n7",
        "2026 results\n\nvalue\n3.1\n7.9\n7",
        '"value"\n"3,1"\n"7,9"\n"7,0"',
        "name,value\nA,3.1\nB,7.9\nC,7\nTotal,18",
        'name,value\n"A, the\nfirst",3.1\nB,7.9\nC,7',
        "name\tvalue\nA b\t3,1\nC\t\nD\t7,9\nE\t7\n",
        "A 3.1\nB 7.9\nC 7",
        "[1] 3.1 7.9\n[3] 7.0",
        "array([3.1, 7.9, 7. ], dtype=float32)",
        "Data: 3.1, 7.9 and 7.0.",
        '"3,1","7,9","7,0"',
        "2026 results\nvalue\n3.1\n7.9\n7",
        "date,v\n2026-01-02,3.1\n2026-01-03,7.9\n2026-01-04,7",
        "name,2026\nA,3.1\nB,7.9\nC,7",
        "name;v\nA;3,1\nB;7,9\nC;7\nKaikki yhteensä;18\nMean;6\n;\n;",
    ],
)
def test_the_same_readings(text):
    assert read_numbers(text) == READINGS


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffChannel test\n\ntrial;value\n1;3,1\n2;7,9\n\n3;7,0\n",
        "Trial , VALUE \n1, 3.1\n2, 7.9\n3, 7",
        'trial,value\n1,"3,1"\n2,"7,9"\n3,7',
        "sep=;\ntrial;value;\n1;3,1;\n;;\n2;7,9;\n3;7;",
        "Samples;3\nDate;2026-01-02\ntrial;value\n(no.);(dB)\n1;3,1\n2;7,9\n3;7",
        '"trial" "value"\n"1" 1 3.1\n"2" 2 7.9\n"3" 3 7',
        "| trial | value |\n|---|---|\n| 1 | 3.1 |\n| 2 | 7.9 |\n| 3 | 7 |",
    ],
)
def test_a_named_column(text):
    assert read_numbers(text, "value") == READINGS


@pytest.mark.parametrize(
    "text, options, expected",
    [
        ("", {}, []),
        ("0,435", {}, [0.435]),
        ("0,250; 1,500; 0,125", {}, [0.25, 1.5, 0.125]),
        ("−3.1 ー2", {}, [-3.1, -2]),
        ("3,7,5", {}, [3, 7, 5]),
        ("120,135,150", {}, [120, 135, 150]),
        ("1,234.5\n2,000.25", {}, [1234.5, 2000.25]),
        ("c(3,100)", {}, [3, 100]),
        ("c(1L, 20L)", {}, [1, 20]),
        ("1; 1/2, 3/4 1/4 0 1/2", {}, [1, 0.5, 0.75, 0.25, 0, 0.5]),
        ("[1. 3.1 2. 7.9]", {}, [1, 3.1, 2, 7.9]),
        ("x = [10,12]", {}, [10, 12]),
        ("100 200 300\n400", {}, [100, 200, 300, 400]),
        ("c,b\n#ff0000,2\nred,3", {"column": "b"}, [2, 3]),
        ("  weight\n1 3.1\n2 7.9", {"column": "weight"}, [3.1, 7.9]),
        ("1.234,5\n2.000,25", {}, [1234.5, 2000.25]),
        ("1\u00a0234,5\n12,5", {}, [1234.5, 12.5]),
        ("1 234,5; 12,5", {}, [1234.5, 12.5]),
        ("a,b\n1,234\n2,345", {"column": "b"}, [234, 345]),
        ("1,234\n2,345", {"comma": "decimal"}, [1.234, 2.345]),
        ("1,234\n2,345", {"comma": "thousands"}, [1234, 2345]),
        ("1,234\n2,345", {"comma": "separator", "column": "2"}, [234, 345]),
        ("1 2\n3 4", {"column": "*"}, [1, 2, 3, 4]),
        ("place;2025;2026\nA;1;2\nB;3;4", {"column": "2026"}, [2, 4]),
    ],
)
def test_numbers(text, options, expected):
    assert read_numbers(text, **options) == expected


@pytest.mark.parametrize(
    "text, cause",
    [
        ("trial,value\n1,3.1\n2,7.9\n", "trial, value"),
        ("1,234\n2,345", "decimal comma"),
        ("1 2\n3 4", "several columns"),
        ("1 234,5\n2 345,6", "several columns"),
        ("3.1 7.9x 7.0", "Value 2: “7.9x”"),
        ("3.1x\n7.9\n7.0", "“3.1x”"),
        ("O.5\n7.9\n7.0", "“O.5”"),
        ("l2\n14\n15", "“l2”"),
        ("x3.1\n7.9\n7.0", "“x3.1”"),
        ("3.1\noops\n7.0", "“oops”"),
        ("3.1\n\noops\n7.0", "“oops”"),
        ("name;v\nA;3.1\nB;oops\nC;7", "Line 3: “oops”"),
        ("name,v\nA,3.1\nB,7,9\nC,7", "Line 3 has 3 cells"),
        ("3,1 7.9", "comma"),
        ("12,5; 1.234", "point"),
        ("3.125\n3,125\n2.5", "decimal comma"),
        ("987,2\n876,1\n1 234,5", "one number or several"),
        ("1 234\n987\n2 345", "one number or several"),
        ("x = 3.1\n7.9\n7.0", "a header, or is it data"),
        ("#DIV/0!\n1\n2", "“#DIV/0!”"),
        ("1\n#####\n2", "“#####”"),
        ("-3.1\n- 2.0\n4.0", "“-”"),
        ("①3.1 ②7.9", "not a number"),
        ("1 1/2", "one number or two"),
        ("2 1/4; 3", "one number or two"),
        ("1. 3.1 2. 7.9", "numbered list"),
        ("1. 3,1 2. 7,9 3. 7,0", "numbered list"),
        ("3.1 inf", "“inf”"),
        ("1e999", "too large"),
        ("1_000", "not a number"),
        ("10²", "not a number"),
        ("hello", "“hello”"),
        ("1 " * 2_000_001, "limit"),
        ("1\n" * 3_000_000, "limit"),
    ],
    ids=lambda text: text[:30],
)
def test_numbers_refused(text, cause):
    with pytest.raises(BayesError, match=cause):
        read_numbers(text)


def test_python_is_told_of_missing_values():
    with pytest.warns(UserWarning, match="1 empty or missing"):
        read_numbers("value\n3.1\nNA\n7.9")


@pytest.mark.parametrize(
    "text",
    [
        "HTT",
        "h, t, t",
        "H-T-T",
        "HT\nT",
        "1 0 0",
        "100",
        "[1, 0, 0]",
        "['H', 'T', 'T']",
        "Heads tails TAILS",
        "1H 2T",
        "1H 1T T",
        "H 2T",
        "1 head and 2 tails",
        "1 heads\n2 tails",
        "heads: 1, tails: 2",
        "H=1 T=2",
        "1/3",
        "1 of 3",
        "2 tails in 3 flips",
        "kruuna klaava klaava",
        "1 kruuna, 2 klaavaa",
        "表裏裏",
        "表1回、裏2回",
        "ｵﾓﾃ、ウラ、うら",
        '"y"\r\n1\r\n0\r\n0\r\n',
        "heads\n1\n0\n0",
        "TRUE\nFALSE\nFALSE",
        "result\n1.0\nNA\n0.0\n0.0",
        "trial,result\n1,H\n2,T\n3,T",
        "1 H\n2 T\n3 T",
        "1,H\n2,T\n3,T",
        "heads\nTRUE\nFALSE\nFALSE",
        "id,heads\n1,1\n2,0\n3,0",
        "toss\n1.00\n0.00\n0.00",
        "3 flips, 1 head",
        "3回中1回表",
    ],
)
def test_the_same_flips(text):
    assert read_flips(text) == Flips(heads=1, tails=2)


@pytest.mark.parametrize(
    "text, heads, tails",
    [
        ("", 0, 0),
        ("H T H\nT T H", 3, 3),
        ("1 0 1\n0 0 1", 3, 3),
        ("1,000 heads, 2 000 tails", 1000, 2000),
        ("1e9 H 1000000000 T", 10**9, 10**9),
        ("heads,20\ntails,80", 20, 80),
        ("result;count\nHeads;20\nTails;80", 20, 80),
        ("Heads,Tails\n20,80", 20, 80),
        ("20 heads\n80 tails\n5 heads", 25, 80),
        ("Throws\nHTHT\nHHHH", 6, 2),
        ("THROWS\nHTHT\nHHHH", 6, 2),
        ("HTHT\n" * 100, 200, 200),
    ],
)
def test_flips(text, heads, tails):
    assert read_flips(text) == Flips(heads=heads, tails=tails)


@pytest.mark.parametrize(
    "text, cause",
    [
        ("HTXH", "“X”, at place 3"),
        ("HTXH\nHTTH", "“X”"),
        ("HGTY\nHTTH", "“G”"),
        ("haeds\ntails\ntails", "“haeds”"),
        ("O\n1\n0", "“O”"),
        ("0 1 2", "“2”"),
        ("10 H 1", "mixed"),
        ("a,b\n1,0\n0,1", "a, b"),
        ("5 of 3", "more heads"),
        ("1e15 heads", "limit"),
        ("2.5 heads", "“2.5”"),
        ("-2 heads", "“-2”"),
    ],
)
def test_flips_refused(text, cause):
    with pytest.raises(BayesError, match=cause):
        read_flips(text)


@pytest.mark.parametrize("text", ["0.6", "0,6", " 3/5", "60%", "60 %", "０．６", "6×10^-1", ",6"])
def test_one_number(text):
    assert read_number(text, percent=True) == Fraction(3, 5)


@pytest.mark.parametrize("text", ["", "1,000", "1/0", "nan", "1 2", "60%", "1e-999", "1½"])
def test_one_number_refused(text):
    with pytest.raises(BayesError):
        read_number(text)


@given(
    st.lists(st.integers(-99999, 99999).map(lambda n: n / 100), min_size=1, max_size=80),
    st.sampled_from([(",", "."), (";", ","), (";", "."), ("\t", ","), (" ", "."), (" ", ",")]),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from([[], ["My data"], ["Lab report, week 3", ""]]),
)
def test_tables_round_trip(values, marks, line_end, titles):
    delimiter, point = marks
    rows = [f"{i}{delimiter}{str(x).replace('.', point)}" for i, x in enumerate(values)]
    text = line_end.join([*titles, f"trial{delimiter}Value", *rows])
    assert read_numbers(text, "value") == values


@settings(max_examples=600)
@given(st.text() | st.text('0123,;.\t\n "HTe-/x=()#|'), st.sampled_from([None, "x", "2", "*"]))
def test_any_text_is_read_or_refused(text, column):
    for read in (
        lambda: sum(read_numbers(text, column)),
        lambda: read_flips(text, column).n,
        lambda: read_number(text, percent=True),
    ):
        try:
            assert math.isfinite(read())
        except BayesError as error:
            assert str(error)

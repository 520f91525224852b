import pytest
from hypothesis import given
from hypothesis import strategies as st

from sim import BadInput
from sim.studies.common.ranges import MOST_VALUES, parse_values, parse_vary


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("1..3", [1, 2, 3]),
        (" 1 .. 3 ", [1, 2, 3]),
        ("1...3", [1, 2, 3]),
        ("1…3", [1, 2, 3]),
        ("3..1", [3, 2, 1]),
        ("010", [10]),
        ("-1..+1", ["-1", "+0", "+1"]),
        ("−1..1", ["-1", "+0", "+1"]),
        ("0..+2", ["+0", "+1", "+2"]),
        ("net, gross,", ["net", "gross"]),
        ("1..2,2,5,unlimited", [1, 2, 5, "unlimited"]),
        ("8 + strength,9", ["8 + strength", 9]),
        ("[all,3,1],[1,1,1]", ["[all,3,1]", "[1,1,1]"]),
    ],
)
def test_values(text, values):
    assert parse_values(text) == values


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (",", "no values"),
        ("1..", "not a range"),
        ("a..b", "not a range"),
        ("1..2..3", "not a range"),
        ("0.5..2", "not a range"),
        ("1..+3", r"write \+1..\+3"),
        ("1-5", "write 1..5"),
        ("1–5", "write 1..5"),
        ("1..1000000000000", "1,000,000,000,000 values"),
        ("1.." + "9" * 5000, "not a range"),
    ],
)
def test_bad_values(text, message):
    with pytest.raises(BadInput, match=message):
        parse_values(text)


def test_a_path_is_varied_once_however_it_is_spelled():
    assert parse_vary(["a.b = 1..2", "a.c=x"]) == {"a.b": [1, 2], "a.c": ["x"]}
    with pytest.raises(BadInput, match="varied twice"):
        parse_vary(["rules.wound_penalty=1", "Rules. Wound Penalty=2"])
    with pytest.raises(BadInput, match="--vary takes"):
        parse_vary(["rules.damage"])


@given(st.text("0123456789.,+-−… []{}ab²٣", max_size=30))
def test_any_text_gives_distinct_values_or_a_message(text):
    try:
        values = parse_values(text)
    except BadInput as error:
        assert str(error)
    else:
        assert 0 < len(values) == len(set(values)) <= MOST_VALUES

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from admission.api.text import span
from admission.cli.durations import seconds_in
from admission.cli.main import app


@pytest.mark.parametrize(
    "typed",
    [
        "90m",
        "1h30m",
        "1H 30M",
        " 1.5h ",
        "1,5 h",
        "5400s",
        "90 minutes",
        "1 hour, 30 mins",
        "1 hr and 30 min",
    ],
)
def test_a_duration_is_read_as_people_write_it(typed):
    assert seconds_in(typed) == 5400


@settings(derandomize=True)
@given(st.integers(0, 365 * 86400))
def test_what_is_printed_can_be_typed(seconds):
    assert seconds_in(span(seconds)) == seconds


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("12", "has no unit. Write 12m, 12h or 12d"),
        ("99999w", "over a year"),
        *(
            (typed, "not a duration")
            for typed in ("", "tonight", "-1h", "1h30", "12:00", "2 months", "1,000s")
        ),
        pytest.param("1h" * 100_000, "not a duration", id="long"),
    ],
)
def test_anything_else_is_refused_with_its_cause(typed, cause):
    with pytest.raises(ValueError, match=cause):
        seconds_in(typed)


def test_a_bad_duration_is_refused_before_the_cluster_is_asked(tmp_path):
    result = CliRunner().invoke(
        app, ["status", "--ending-within", "12", "--kubeconfig", str(tmp_path / "none")]
    )

    assert (result.exit_code, "has no unit" in result.output) == (2, True)

"""The history of waits as a table and as CSV."""

import io

import pytest

from admission.cli.waits.report import render, select, summary_of, write_csv
from admission.errors import UserError
from admission.forecast.history import History
from tests.support.builders import at
from tests.support.cli_objects import HOSTILE, TEN_WAITS, drawn
from tests.support.waits import waits

NOW = at(250)
MIXED = History([*TEN_WAITS, *waits([5, 7], accelerator="h100", pods=16)])


def exported(history, now=NOW):
    file = io.StringIO()
    write_csv(history, now, file)
    return file.getvalue().splitlines()


def test_each_class_has_a_row_and_an_estimate_from_ten_waits():
    rows = [line.split() for line in drawn(render(summary_of(MIXED, NOW))).splitlines()]

    assert rows[1:3] == [["h100", "5-16", "2"], ["l4", "1", "10", "0", "6m", "10m", "10m"]]


def test_an_accelerators_name_is_shown_as_text():
    output = drawn(render(summary_of(History(waits([1], accelerator=HOSTILE)), NOW)))

    assert "[bold red]:boom:[/]" in output
    assert output.replace("\n", "").isprintable()


@pytest.mark.parametrize("choice", [(" H100", None), (None, 8), ("h100", 16)])
def test_the_export_can_be_narrowed(choice):
    assert exported(select(MIXED, *choice, NOW)) == ["offset_seconds,wait_seconds", "0,5", "1,7"]


def test_an_unfinished_wait_is_exported_at_its_likely_length():
    assert exported(History(waits([10, 900, None])))[1:] == ["0,10", "1,900", "2,900"]


def test_a_choice_that_matches_nothing_is_told_what_there_is():
    with pytest.raises(UserError, match=r"h100 \(5-16\), l4 \(1\)"):
        select(MIXED, "h100", 1, NOW)


def test_old_waits_are_not_exported():
    later = at(40 * 86400)
    with pytest.raises(UserError, match="no recent waits"):
        exported(select(MIXED, None, None, later), later)

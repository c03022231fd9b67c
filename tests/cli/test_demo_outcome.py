"""A wrong figure fails the demo, and says what it should have been."""

import io

from rich.console import Console

from admission.cli.demo.outcome import outcome_of
from admission.cli.demo.view import show_outcome
from admission.sandbox.demo import Figure


def test_one_wrong_figure_in_any_act_fails_the_demo():
    acts = {"quota": [Figure("run", "Run", 30, 30)], "handover": [Figure("killed", "Killed", 1, 0)]}
    console = Console(file=io.StringIO())

    outcome = outcome_of("real", acts)
    show_outcome(console, outcome)

    assert not outcome.ok
    assert console.file.getvalue().count("should be") == 1

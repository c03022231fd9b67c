"""Labels and commands stay whole on a narrow terminal."""

import io

import pytest
from rich.console import Console, Group

from admission.accelerators.catalogue import Catalogue
from admission.cli.columns import Columns
from admission.cli.explain.render import render
from admission.cli.explain.report import explanation_of
from admission.cli.terminal import show, text
from admission.cli.tpu import describe
from tests.support.builders import at
from tests.support.cli_objects import RESERVED, backing_off, case, job_object


def drawn(draw, width=80):
    draw(console := Console(file=io.StringIO(), width=width))
    return console.file.getvalue()


@pytest.mark.parametrize(
    "whole",
    [
        "flexkeeper retry job/train-a-large-model -n research,",
        "flexkeeper replace gke-cluster-l4-queued-6aae -n research.",
        "flexkeeper doctor.",
        "kubectl get events -n a-rather-long-namespace-name --field-selector reason=FailedCreate.",
        """kubectl patch rrq default -p '{"a": 1, "b": 2}'.""",
        "gcloud container node-pools update pool --max-nodes=4.",
        "provreq.kueue.x-k8s.io/maxRunDurationSeconds",
    ],
)
def test_wherever_it_falls_in_a_line(whole):
    for before in range(0, 40, 3):
        said = text(f"{'so ' * before}{whole} {'and then ' * 12}")
        shown = drawn(
            lambda console, said=said: show(console, Group(said, Columns().add_row("What to do", said)))
        )
        assert shown.count(whole) == 2, shown
        assert all(len(line) <= 80 or line.endswith(whole) for line in shown.splitlines()), shown


def test_explains_advice():
    report = explanation_of(case(RESERVED, claims=[backing_off()], job=job_object()), at(250))
    command = report.advice.partition("at once: ")[2]
    assert command.startswith("flexkeeper retry")
    for width in range(50, 100, 5):
        assert command in drawn(lambda console: show(console, render(report)), width)


def test_the_tpu_tables_fit_with_every_label_whole():
    generations = Catalogue.extended([]).generations
    catalogue = drawn(lambda console: describe.show_catalogue(generations, console))
    for generation in generations:
        own = drawn(lambda console, generation=generation: describe.show_generation(generation, console))
        for label in filter(None, (machine.accelerator for machine in generation.machines)):
            assert label in catalogue
            assert label in own
        assert all(zone in catalogue for zone in generation.spec.flex_start_zones or ())
        assert max(map(len, (catalogue + own).splitlines())) <= 80

"""Python names that the manual has documented are released, so each must keep working."""

import inspect
import subprocess
import sys
from importlib import import_module
from importlib.metadata import entry_points

import pytest

RELEASED = {
    "admission.sandbox.cluster": ["Sandbox", "SandboxOptions"],
    "admission.sandbox.errors": ["SandboxError"],
    "admission.sandbox.gke": [
        "GkeSimulator",
        "GkeSettings",
        "NodePool",
        "Record",
        "SimulatorCrashedError",
        "DEFAULT_POOLS",
        "RUN_SECONDS",
    ],
    "admission.sandbox.compute": ["ComputeSimulator", "ComputeSettings", "GroupStatus", "Resize"],
    "admission.kube.client": ["KubeClient", "connect"],
    "admission.cli.main": ["main"],
    "benchmarks.line": [],
    "benchmarks.partitions": [],
    "benchmarks.scrape": [],
    "benchmarks.contests": [],
}


@pytest.mark.parametrize("module", RELEASED)
def test_every_documented_name_can_be_imported(module):
    assert set(RELEASED[module]) <= dict(inspect.getmembers(import_module(module))).keys()


@pytest.mark.parametrize("command", ["flexkeeper", "kubectl-flexkeeper"])
def test_the_installed_commands_lead_to_main(command):
    (entry,) = entry_points(group="console_scripts", name=command)
    assert entry.load() is import_module("admission.cli.main").main


def test_the_package_runs_as_a_module():
    said = subprocess.run([sys.executable, "-m", "admission", "--version"], capture_output=True, text=True)
    assert said.stdout.startswith("flexkeeper ")

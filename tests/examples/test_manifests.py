"""What holds for every example in manifests/examples."""

import json
import os
import subprocess

import pytest
import yaml
from typer.testing import CliRunner

from admission.api.failure_policy import fatal_failures
from admission.cli.main import app
from admission.sandbox.controller import manifests_directory

EXAMPLES = manifests_directory() / "examples"
FILES = {path.stem: list(yaml.safe_load_all(path.read_text())) for path in sorted(EXAMPLES.glob("*.yaml"))}
POLICIES = {name: each for name, found in FILES.items() for each in found if each["kind"] == "CapacityPolicy"}
# The replay has no other source.
QUEUED = [name for name, policy in POLICIES.items() if policy["spec"].get("source", "Queued") == "Queued"]
JOBS = {
    name: each
    for name, found in FILES.items()
    for each in found
    if each["kind"] in ("Job", "JobSet") and each["metadata"]["labels"]["kueue.x-k8s.io/queue-name"] == "flex"
}


def report(*arguments):
    result = CliRunner().invoke(app, [*map(str, arguments), "-o", "json"], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def goodput(*options):
    return report("replay", "--nodes=2", "--days=15", "--runs=2", "--fault-rate=0", *options)["goodput"]


@pytest.mark.parametrize("name", QUEUED)
def test_a_policy_gives_the_goodput_of_an_empty_one(name):
    assert goodput("--policy", EXAMPLES / f"{name}.yaml") >= goodput() - 0.001


@pytest.mark.parametrize("name", sorted(POLICIES.keys() - QUEUED))
def test_a_policy_that_cannot_be_replayed_sets_nothing_but_its_source(name):
    assert POLICIES[name]["spec"].keys() <= {"source", "instanceGroup"}


@pytest.mark.parametrize("name", FILES)
def test_an_example_lints_clean(name):
    queue = [EXAMPLES / "queue.yaml"] if name in JOBS else []
    assert report("lint", EXAMPLES / f"{name}.yaml", *queue)["findings"] == []


@pytest.mark.parametrize("name", JOBS)
def test_a_job_outlives_the_crashes_that_it_takes_to_find_a_sick_node(name):
    spec = JOBS[name]["spec"]
    if "replicatedJobs" in spec:
        crashes = spec["failurePolicy"]["maxRestarts"]
    else:
        crashes = spec["backoffLimit"] // spec.get("parallelism", 1)
    assert fatal_failures(JOBS[name]) == {}
    assert crashes >= (90 if name == "month-long-job" else 10)


@pytest.mark.parametrize(
    ("gpus", "code", "message"),
    [(8, 0, None), (7, 1, "flexkeeper.dev/bad-node: 7 of 8 GPUs answer\n"), (None, 0, None)],
)
def test_the_month_long_job_names_its_node_only_if_a_gpu_is_missing(tmp_path, gpus, code, message):
    (role,) = JOBS["month-long-job"]["spec"]["replicatedJobs"]
    (container,) = role["template"]["spec"]["template"]["spec"]["containers"]
    programs = {"torchrun": 'echo "$$ $*"', "grep": f'PATH="{os.environ["PATH"]}" exec grep "$@"'}
    if gpus:
        programs["nvidia-smi"] = "echo 'GPU 0: NVIDIA H100'\n" * gpus
    for program, script in programs.items():
        (tmp_path / program).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / program).chmod(0o755)
    log = tmp_path / "termination-log"
    script = container["command"][-1].replace("/dev/termination-log", str(log))
    variables = {each["name"]: each["value"] for each in container["env"]}
    variables |= {"PATH": str(tmp_path), "JOB_COMPLETION_INDEX": "3"}

    with subprocess.Popen(
        ["/bin/sh", "-c", script], env=variables, stdout=subprocess.PIPE, text=True
    ) as shell:
        printed, _ = shell.communicate()

    assert (shell.returncode, log.read_text() if log.exists() else None) == (code, message)
    # torchrun has the shell's process id, so it gets the SIGTERM.
    assert printed.startswith(f"{shell.pid} --nnodes=8 --nproc-per-node=8 --node-rank=3") == (code == 0)
    # An older torchrun exits on that option, whereas it ignores the variable.
    assert "--shutdown-timeout" not in printed
    grace = role["template"]["spec"]["template"]["spec"]["terminationGracePeriodSeconds"]
    assert 30 < int(variables["TORCH_ELASTIC_SHUTDOWN_TIMEOUT"]) < grace


@pytest.mark.parametrize("name", ["queue", "topology-aware", "instance-group"])
def test_a_queue_covers_what_autopilot_adds_to_every_pod(name):
    (queue,) = (each for each in FILES[name] if each["kind"] == "ClusterQueue")
    covered = {
        resource for group in queue["spec"]["resourceGroups"] for resource in group["coveredResources"]
    }
    assert covered >= {"cpu", "memory", "ephemeral-storage"}

"""`flexkeeper tpu`, on Google's published figures."""

import json
import subprocess

import pytest
import yaml
from typer.testing import CliRunner

from admission.cli.main import app
from admission.cli.tpu.shell import with_exec
from admission.errors import UserError
from admission.sandbox.controller import manifests_directory

REQUIRED = "--queue flex --image python:3.12"


def run(line, *more, **options):
    result = CliRunner().invoke(app, [*line.split(), *map(str, more)], catch_exceptions=False, **options)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.mark.parametrize(
    ("asked", "name", "chips", "shapes"),
    [
        ("v4-32", "v4-32", 16, [("2x2x4", 4)]),
        ("v4-8", "v4-8", 4, [("2x2x1", 1)]),
        ("v5p-1024", "v5p-1024", 512, [("8x8x8", 128), ("4x8x16", 128), ("4x4x32", 128)]),
        ("v5e-16", "v5litepod-16", 16, [("4x4", 4)]),
        ("v5litepod-8", "v5litepod-8", 8, [("2x4", 1), ("2x4", 2)]),
        ("TPU7x 4x4x4", "tpu7x-128", 64, [("4x4x4", 16)] * 2),
        ("tpu-v6e-slice 4X4", "v6e-16", 16, [("4x4", 4)]),
        ("v6e-4x8", "v6e-32", 32, [("4x8", 8)]),
    ],
)
def test_show_a_slice(asked, name, chips, shapes):
    report = json.loads(run(f"tpu show {asked} -o json"))
    assert (report["type"], report["chips"]) == (name, chips)
    assert [(shape["topology"], shape["hosts"]) for shape in report["shapes"]] == shapes


def test_show_as_text():
    assert "4096 chips, 8192 cores, 131072 GiB of memory, 1.1 exaflops" in run("tpu show v4")
    assert ["2x2x4", "4", "4", "ct4p-hightpu-4t", "tpu-v4-podslice"] in map(
        str.split, run("tpu show v4-32").split("\n")
    )
    names = [line.split()[0] for line in run("tpu show").splitlines()]
    assert names == ["NAME", "v2", "v3", "v4", "v5e", "v5p", "v6e", "tpu7x", "tpu7"]


@pytest.mark.parametrize(
    ("line", "remedy"),
    [
        ("show v9-8", "pass --policy"),
        ("show v5p-100", "Try v5p-64 or v5p-128"),
        ("show v6e 3x3", "Use 1x1, 2x2"),
        ("show v6e-16 2x4", "is a v6e-8"),
        (f"jobset v6e {REQUIRED}", "Give a topology"),
        (f"jobset v2-8 {REQUIRED}", "GKE does not offer"),
        (f"jobset v6e-4 --slices 2 {REQUIRED}", "single host"),
        (f"jobset v3-32 --slices 2 {REQUIRED}", "no Multislice"),
        (f"jobset v6e-16 --slices 5000 {REQUIRED}", "at most 1000 slices"),
        (f"jobset v6e-16 --name {'a' * 48} {REQUIRED}", "up to 47"),
        ("jobset v6e-16 --queue My_Queue --image i", "--queue"),
    ],
)
def test_a_mistake_gets_a_remedy(line, remedy):
    with pytest.raises(UserError, match=remedy):
        run(f"tpu {line}")


@pytest.mark.parametrize(
    ("asked", "replicas", "hosts", "chips"),
    [
        ("v6e-16 --slices 4", 4, 4, 4),
        ("v6e-16 --slices 4 --renew", 4, 4, 4),
        ("v6e-8", 1, 1, 8),
        ("v6e-8 --slices 2", 2, 2, 4),
        ("v5e-1 --run-seconds 600 --command date -n team", 1, 1, 1),
        ("v5p-1024 4x4x32 --slices 16", 16, 128, 4),
    ],
)
def test_a_jobset_fits_its_slices_and_passes_lint(asked, replicas, hosts, chips):
    text = run(f"tpu jobset {asked} {REQUIRED}")
    (role,) = yaml.safe_load(text)["spec"]["replicatedJobs"]
    job = role["template"]["spec"]
    assert (role["replicas"], job["parallelism"], job["completions"]) == (replicas, hosts, hosts)
    assert job["template"]["spec"]["containers"][0]["resources"]["limits"] == {"google.com/tpu": chips}
    source = "Queued" if hosts > 1 else "NodeByNode"
    assert run(f"lint - --source {source}", input=text).endswith("1 for flex-start: 0 errors, 0 warnings.\n")


def test_a_jobset_that_renews_has_the_failure_policy_of_the_month_long_example():
    _, example = yaml.safe_load_all((manifests_directory() / "examples/month-long-job.yaml").read_text())
    printed = yaml.safe_load(run(f"tpu jobset v6e-16 --renew {REQUIRED}"))
    ours, its = (each["spec"]["replicatedJobs"][0]["template"]["spec"] for each in (printed, example))
    assert printed["metadata"]["annotations"]["flexkeeper.dev/renew"] == "true"
    assert printed["spec"]["failurePolicy"] == example["spec"]["failurePolicy"]
    assert ours["podFailurePolicy"] == its["podFailurePolicy"]


@pytest.mark.parametrize(
    "before", ["WORD=a ", "cd / && WORD='a' ", "export WORD=$(echo a | cat); ", "export WORD=a\n  exec "]
)
def test_the_commands_last_program_takes_the_shells_place(before):
    text = run(f"tpu jobset v6e-16 {REQUIRED} --command", before + """sh -c 'cd /; echo $$ "$WORD"' 2>&1""")
    (role,) = yaml.safe_load(text)["spec"]["replicatedJobs"]
    command = role["template"]["spec"]["template"]["spec"]["containers"][0]["command"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as shell:
        assert shell.communicate()[0] == f"{shell.pid} a\n"
    assert command[-1].count("exec ") == 1


@pytest.mark.parametrize(
    "command",
    [
        "a | tee log",
        "a || b",
        "a &",
        "a & wait",
        "for i in 1; do a; done",
        "(a)",
        "a # b; c",
        "sh <<E\na\nE",
        "A=1",
        "a 'b",
    ],
)
def test_a_command_that_exec_could_change_is_left_alone_with_a_warning(command):
    result = CliRunner().invoke(app, [*f"tpu jobset v6e-16 {REQUIRED} --command".split(), command])
    assert (with_exec(command), "exec" in result.stdout, "SIGTERM" in result.stderr) == (None, False, True)


def test_names_that_kubectl_would_not_read_as_text_are_quoted():
    text = run("tpu jobset v6e-16 --queue 1e3 --image i --name y")
    assert "queue-name: '1e3'" in text
    assert "name: 'y'" in text


def test_a_policys_generation_is_shown_and_gets_a_jobset(tmp_path):
    machine = {"name": "ct9-8t", "accelerator": "tpu9", "chips": 8, "multiHost": True}
    generation = {"name": "v9", "machines": [machine], "topologies": ["4x8"], "note": "[red]new\x1b"}
    policy = tmp_path / "policy.json"
    policy.write_text(json.dumps({"kind": "CapacityPolicy", "spec": {"tpuGenerations": [generation]}}))
    assert "[red]new\n" in run("tpu show v9-32 --policy", policy)
    text = run(f"tpu jobset v9-32 {REQUIRED} --policy", policy)
    assert "0 warnings" in run("lint - --policy", policy, input=text)
    assert "[tpu-unknown]" in run("lint -", input=text)

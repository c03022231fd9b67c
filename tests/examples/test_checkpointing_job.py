"""The script of the checkpointing example, run by a real shell."""

import os
import subprocess

import yaml

from admission.sandbox.controller import manifests_directory


def test_the_example_saves_on_notice_and_on_termination_and_resumes(tmp_path):
    _, job = yaml.safe_load_all((manifests_directory() / "examples" / "checkpointing-job.yaml").read_text())
    (container,) = job["spec"]["template"]["spec"]["containers"]
    checkpoint, notice = tmp_path / "step", tmp_path / "handover-at"
    variables = {"PATH": os.environ["PATH"], "CHECKPOINT": str(checkpoint), "NOTICE": str(notice)}
    assert {"STEPS", "CHECKPOINT", "NOTICE"} == {variable["name"] for variable in container["env"]}

    notice.write_text("2030-01-08T00:00:00Z")
    options = {"stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(container["command"], env=variables | {"STEPS": "60"}, **options) as first:
        lines = [first.stdout.readline(), first.stdout.readline()]
        first.terminate()
    assert lines == ["starting at step 0\n", "saved step 1 for the handover at 2030-01-08T00:00:00Z\n"]
    assert first.returncode == 143

    saved = checkpoint.read_text().strip()
    second = subprocess.run(container["command"], env=variables | {"STEPS": saved}, check=True, **options)
    assert second.stdout == f"starting at step {saved}\n"

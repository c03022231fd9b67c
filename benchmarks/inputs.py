"""How the time that the gate and `lint` take grows with their input. Linear growth keeps the last column level."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import yaml

from tests.support.builders import pod_set, tpu_pod_set
from tests.support.simulation import Simulation

_CONTAINERS = (3_500, 7_000, 14_000, 28_000)
# A small process in between, as a child's peak memory starts at its parent's size.
_MEASURE = """
import resource, subprocess, sys
code = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(code, used.ru_utime + used.ru_stime, used.ru_maxrss // 1024)
"""


def _roles(containers: int) -> list[dict]:
    """Two podSets that share a request, so that their templates are also merged."""
    roles = [pod_set("leader"), pod_set("workers", 4, requests={"cpu": "2"})]
    for role in roles:
        role["template"]["spec"]["containers"] += [
            {"name": f"c{n}", "image": "i", "resources": {"requests": {"cpu": "1m"}}}
            for n in range(containers // 2)
        ]
    return roles


def _jobset(roles: list[dict], replicas: int = 1) -> dict:
    jobs = [
        {
            "name": role["name"],
            "replicas": replicas,
            "template": {"spec": {"parallelism": role["count"], "template": role["template"]}},
        }
        for role in roles
    ]
    metadata = {"name": "large", "labels": {"kueue.x-k8s.io/queue-name": "flex"}}
    return {"kind": "JobSet", "metadata": metadata, "spec": {"replicatedJobs": jobs}}


def gate(containers: int) -> float:
    """CPU seconds from a reserved Workload to its admission, with the API server in memory included."""
    roles = _roles(containers)
    with Simulation() as sim:
        sim.gke.wait = lambda: 5
        sim.run()
        began = time.process_time()
        job = sim.submit("large", *roles)
        sim.run(30)
        assert job.admitted, job
        return time.process_time() - began


def lint(text: str) -> tuple[int, float, int]:
    """The exit status, CPU seconds and peak MiB of the whole command."""
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "input.yaml")).write_text(text)
        command = [sys.executable, "-m", "admission", "lint", path, "--source", "Queued"]
        code, seconds, mib = subprocess.check_output([sys.executable, "-c", _MEASURE, *command]).split()
    return int(code), float(seconds), int(mib)


def main() -> None:
    _, start_up, _ = lint("{}")
    print(f"lint starts in {start_up:.2f} s, which the time for a container leaves out.")
    for containers in _CONTAINERS:
        body = _jobset(_roles(containers))
        in_gate, (code, seconds, mib) = gate(containers), lint(yaml.dump(body, Dumper=yaml.CSafeDumper))
        assert code == 0
        print(
            f"{containers} containers, {len(json.dumps(body)) / 1e6:.1f} MB of JSON: "
            f"gate {in_gate:.2f} s ({in_gate / containers * 1e6:.0f} us each); "
            f"lint {seconds:.2f} s, {mib} MiB ({(seconds - start_up) / containers * 1e6:.0f} us each)"
        )
    refused = {
        "8 MB of one-digit values": "[" + "1," * 4_000_000 + "]",
        "8 MB of empty lists": "- []\n" * 1_600_000,
        "5,000 slices": yaml.safe_dump(_jobset([tpu_pod_set("slices", 4, topology="2x2x4")], 5000)),
    }
    for name, text in refused.items():
        code, seconds, mib = lint(text)
        print(f"{name}: lint exits with {code} after {seconds:.2f} s, {mib} MiB")


if __name__ == "__main__":
    main()

"""`retry` for many jobs, against a small server."""

import asyncio
import json
import os

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer
from typer.testing import CliRunner

from admission.cli.main import app
from tests.support.builders import at, condition, iso, workload
from tests.support.cli_objects import DEACTIVATED, job_object
from tests.support.fake_server import status, write_kubeconfig

BY_AN_ADMIN = (condition("Evicted", reason="Deactivated"),)
# The namespace, the queue and why it is inactive, newest first.
JOBS = {
    "late": ("a", "flex", DEACTIVATED),
    "forbidden": ("c", "flex", DEACTIVATED),
    "paused": ("b", "flex", BY_AN_ADMIN),
    "elsewhere": ("b", "other", DEACTIVATED),
    "early": ("b", "flex", DEACTIVATED),
}


class Cluster:
    def __init__(self):
        self.objects, self.deleted = {"workloads": [], "jobs": [], "capacityclaims": []}, []
        for age, (name, (namespace, queue, conditions)) in enumerate(JOBS.items()):
            raw = workload(name, namespace=namespace, queueName=queue, active=False)
            raw["metadata"] |= {"uid": name, "creationTimestamp": iso(at(-age))}
            self.objects["workloads"].append(raw | {"status": {"conditions": conditions}})
            self.objects["jobs"].append(job_object(name=name, namespace=namespace, uid=f"job-{name}"))

    async def handle(self, request):
        namespace, _, rest = request.path.partition("/namespaces/")[2].partition("/")
        if request.method == "GET":
            items = self.objects[request.path.rpartition("/")[2]]
            items = [each for each in items if namespace in ("", each["metadata"]["namespace"])]
            return web.json_response({"metadata": {}, "items": items})
        if namespace == "c":
            return status(403)
        if not (await request.json())["dryRun"]:
            self.deleted.append(f"{namespace}/{rest}")
        return web.json_response({})


@pytest.mark.parametrize(
    ("options", "deleted", "refused"),
    [
        (["-A"], ["b/workloads/early", "a/workloads/late"], ["job/forbidden"]),
        (["-A", "--dry-run"], [], ["job/forbidden"]),
        (["-n", "b"], ["b/workloads/early"], []),
    ],
)
async def test_a_queues_rejected_jobs_go_oldest_first_and_a_refusal_stops_no_other(
    tmp_path, monkeypatch, options, deleted, refused
):
    monkeypatch.setenv("SSL_CERT_FILE", os.devnull)  # Loading the usual ones would take most of the time.
    cluster = Cluster()
    async with RawTestServer(cluster.handle, host="127.0.0.1") as server:
        kubeconfig = write_kubeconfig(tmp_path, f"http://127.0.0.1:{server.port}", {})
        words = ["retry", "--queue=flex", "-ojson", f"--kubeconfig={kubeconfig}", *options]
        result = await asyncio.to_thread(CliRunner().invoke, app, words)

    report = json.loads(result.stdout)
    assert cluster.deleted == deleted
    assert [each["job"] for each in report.get("refused", ())] == refused
    assert (result.exit_code, report["leftAlone"]) == (len(refused), 1)

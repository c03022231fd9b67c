"""Serves what GKE, Compute Engine and Service Usage say of a project's cluster, pools and quotas. Read-only."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any, Self

from aiohttp import web

from admission.sandbox.compute.wire import Json, refusal
from admission.sandbox.gke.pools import NodePool
from admission.sandbox.gke.wire import REGION
from admission.sandbox.ports import LOOPBACK

PROJECT, CLUSTER = "sandbox", "sandbox"

_LINKS = f"https://www.googleapis.com/compute/v1/projects/{PROJECT}"


@dataclass
class Group:
    size: int = 0
    requests: list[str] = field(default_factory=list)
    """The states of its resize requests."""
    vanishes: bool = False
    """It is listed, and gone by the next call."""


class ProjectSimulator:
    """Tests change the attributes."""

    def __init__(self, token: str) -> None:
        self.token = token
        self.endpoint = ""
        self.calls: list[str] = []
        self.page_size = 500
        self.cluster: Json = {"name": CLUSTER, "location": REGION, "nodePools": []}
        self.groups: dict[tuple[str, str], Group] = {}  # By scope and name.
        self.unreachable: list[str] = []  # Scopes.
        self.policies: dict[str, Json] = {}
        self.quotas: dict[str, tuple[float, float]] = {}  # Limit and usage, by metric.
        # By region, with "" for all others. Empty leaves the quota out, as its name there is unconfirmed.
        self.request_limits: dict[str, int] = {"": 100}
        self.refusals: dict[str, int] = {}  # An HTTP status for the paths that end so.

    @classmethod
    @asynccontextmanager
    async def run(cls, token: str) -> AsyncIterator[Self]:
        simulator = cls(token)
        app = web.Application()
        app.router.add_get("/{path:.*}", simulator._serve)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await runner.setup()
        try:
            await web.TCPSite(runner, LOOPBACK, 0).start()
            simulator.endpoint = f"http://{LOOPBACK}:{runner.addresses[0][1]}"
            yield simulator
        finally:
            await runner.cleanup()

    def add_pool(self, pool: NodePool, *, size: int = 0) -> Json:
        """Describes a pool of the simulated GKE, with `size` nodes in its first zone. Returns the description."""
        config: Json = {"machineType": pool.machine_type, "labels": dict(pool.labels)}
        config["taints"] = [taint | {"effect": "NO_SCHEDULE"} for taint in pool.taints]
        if pool.accelerator and not pool.is_tpu:
            count = str(pool.accelerators_per_node)
            config["accelerators"] = [{"acceleratorType": pool.accelerator, "acceleratorCount": count}]
        body: Json = {
            "name": pool.name,
            "status": pool.status,
            "version": "1.34.3-gke.1000000",
            "config": config,
            "locations": list(pool.zones),
            "instanceGroupUrls": [
                f"{_LINKS}/zones/{zone}/instanceGroupManagers/{pool.instance_group(zone)}"
                for zone in pool.zones
            ],
        }
        if pool.mode != "fixed":
            config["flexStart"] = True
            limit = "maxNodeCount" if pool.slice_hosts else "totalMaxNodeCount"
            body["autoscaling"] = {"enabled": True, "locationPolicy": "ANY", limit: pool.max_nodes}
        if pool.mode == "queued":
            body["queuedProvisioning"] = {"enabled": True}
        if pool.tpu_topology:
            body["placementPolicy"] = {"tpuTopology": pool.tpu_topology, "type": "COMPACT"}
        for zone in pool.zones:
            self.groups[f"zones/{zone}", pool.instance_group(zone)] = Group(size * (zone == pool.zones[0]))
        self.cluster["nodePools"].append(body)
        return body

    async def _serve(self, request: web.Request) -> web.Response:
        path = request.match_info["path"]
        self.calls.append(path)
        if request.headers.get("Authorization") != f"Bearer {self.token}":
            return _refused(401, "authError", "Request had invalid authentication credentials.")
        for ending, status in self.refusals.items():
            if path.endswith(ending):
                return _refused(status, "forbidden" if status == 403 else "backendError", "Not allowed now.")
        body = self._answer(path, int(request.query.get("pageToken", 0)))
        if body is None:
            return _refused(404, "notFound", f"The resource '{path}' was not found")
        return web.json_response(body)

    def _answer(self, path: str, start: int) -> Json | None:
        api, _, rest = path.partition(f"/projects/{PROJECT}/")
        match [api, *rest.split("/")]:
            case ["v1", "locations", place, "clusters", name]:
                known = (self.cluster["location"], self.cluster["name"]) == (place, name)
                return self.cluster if known else None
            case ["v1beta1", "services", "compute.googleapis.com", "consumerQuotaMetrics"]:
                return self._page("metrics", self._metrics(), start)
            case ["compute/v1", "regions", region] if region == REGION:
                quotas = [{"metric": k, "limit": v[0], "usage": v[1]} for k, v in self.quotas.items()]
                return {"name": REGION, "quotas": quotas}
            case ["compute/v1", "regions", region, "resourcePolicies", name] if name in self.policies:
                return {"name": name, "workloadPolicy": self.policies[name]} if region == REGION else None
            case ["compute/v1", "aggregated", "instanceGroupManagers"]:
                return self._groups(start)
            case ["compute/v1", kind, place, "instanceGroupManagers", name, "resizeRequests"]:
                group = self.groups.get((f"{kind}/{place}", name))
                if group and not group.vanishes:
                    requests = [{"name": f"gke-{n}", "state": s} for n, s in enumerate(group.requests)]
                    return self._page("items", requests, start)
        return None

    def _groups(self, start: int) -> Json:
        body = self._page("items", [key for key in self.groups if key[0] not in self.unreachable], start)
        scopes: Json = {"zones/europe-west4-a": {"warning": {"code": "NO_RESULTS_ON_PAGE"}}}
        for scope, name in body.get("items", ()):
            listed = scopes.setdefault(scope, {}).setdefault("instanceGroupManagers", [])
            listed.append({"name": name, "targetSize": self.groups[scope, name].size})
        return body | {"items": scopes} | ({"unreachables": self.unreachable} if self.unreachable else {})

    def _metrics(self) -> list[Json]:
        limits = {"cpus": {"": 24}, "resize_requests_per_minute": {"": 7}}
        if self.request_limits:
            limits["active_resize_requests"] = self.request_limits
        return [
            {
                "metric": f"compute.googleapis.com/{name}",
                "consumerQuotaLimits": [{"quotaBuckets": [_bucket(*each) for each in sorted(given.items())]}],
            }
            for name, given in limits.items()
        ]

    def _page(self, key: str, items: Sequence[Any], start: int) -> Json:
        end = start + self.page_size
        body: Json = {key: list(items[start:end])} if items[start:end] else {}
        return body | ({"nextPageToken": str(end)} if end < len(items) else {})


def _bucket(region: str, limit: int) -> Json:
    # Google leaves out a zero and an empty map.
    return ({"effectiveLimit": str(limit)} if limit else {}) | (
        {"dimensions": {"region": region}} if region else {}
    )


def _refused(status: int, reason: str, message: str) -> web.Response:
    return web.json_response(refusal(status, reason, message), status=status)

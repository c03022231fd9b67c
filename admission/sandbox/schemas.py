"""The CRDs of Kueue, JobSet and GKE: upstream's from a folder, else permissive ones of our own.

Ours validate next to nothing. They spell out only what changes behaviour: the status subresource, the
defaults that clients rely on, and the lists that server-side apply must merge by key.
"""

from collections.abc import Iterable
from pathlib import Path

import yaml

from admission.errors import InputError
from admission.kube import resources
from admission.kube.client import ApiError, Json, KubeClient
from admission.kube.resources import CRDS, Resource
from admission.sandbox.errors import SandboxError
from admission.sandbox.gke.slices import SLICES
from admission.sandbox.processes import START_TIMEOUT_SECONDS, concurrently, eventually

CRDS_VARIABLE = "FLEXKEEPER_CRDS"
FIELD_MANAGER = "flexkeeper-sandbox"

_KUEUE = resources.WORKLOADS.api_version
_STRING = {"type": "string"}


def _object(**properties: Json) -> Json:
    schema: Json = {"type": "object", "x-kubernetes-preserve-unknown-fields": True}
    return schema | {"properties": properties} if properties else schema


def _map_list(key: str, **properties: Json) -> Json:
    return {
        "type": "array",
        "items": _object(**{key: _STRING} | properties) | {"required": [key]},
        "x-kubernetes-list-type": "map",
        "x-kubernetes-list-map-keys": [key],
    }


def _condition(kind: str) -> str:
    return f".status.conditions[?(@.type=='{kind}')].status"


def _crd(
    resource: Resource,
    *short_names: str,
    columns: dict[str, str] | None = None,
    spec: Json | None = None,
    status: Json | None = None,
) -> Json:
    printed = [{"name": name, "type": "string", "jsonPath": path} for name, path in (columns or {}).items()]
    printed.append({"name": "Age", "type": "date", "jsonPath": ".metadata.creationTimestamp"})
    schema = _object(spec=_object(**spec or {}), status=_object(conditions=_map_list("type"), **status or {}))
    return {
        "apiVersion": CRDS.api_version,
        "kind": CRDS.kind,
        "metadata": {"name": resource.qualified_name},
        "spec": {
            "group": resource.group,
            "scope": "Namespaced" if resource.namespaced else "Cluster",
            "names": {"kind": resource.kind, "plural": resource.plural, "shortNames": list(short_names)},
            "versions": [
                {
                    "name": resource.api_version.rpartition("/")[2],
                    "served": True,
                    "storage": True,
                    "subresources": {"status": {}},
                    "additionalPrinterColumns": printed,
                    "schema": {"openAPIV3Schema": schema},
                }
            ],
        },
    }


def _default(value: bool | int | str) -> Json:
    return {"type": {bool: "boolean", int: "integer", str: "string"}[type(value)], "default": value}


def permissive_crds() -> list[Json]:
    return [
        # GKE's managed Prometheus, for the chart's monitoring.
        _crd(Resource("monitoring.googleapis.com/v1", "PodMonitoring", "podmonitorings")),
        _crd(Resource("monitoring.googleapis.com/v1", "Rules", "rules")),
        _crd(
            resources.WORKLOADS,
            "kwl",
            columns={
                "Queue": ".spec.queueName",
                "Reserved in": ".status.admission.clusterQueue",
                "Admitted": _condition("Admitted"),
                "Finished": _condition("Finished"),
            },
            spec={
                "active": _default(True),
                "podSets": _map_list("name", name=_default("main"), count=_default(1)) | {"default": []},
            },
            status={
                "admissionChecks": _map_list("name"),
                "reclaimablePods": _map_list("name"),
            },
        ),
        _crd(
            resources.CLUSTER_QUEUES,
            "cq",
            columns={"Active": _condition("Active"), "Pending workloads": ".status.pendingWorkloads"},
            spec={"queueingStrategy": _default("BestEffortFIFO"), "stopPolicy": _default("None")},
        ),
        _crd(
            resources.LOCAL_QUEUES,
            "lq",
            columns={"ClusterQueue": ".spec.clusterQueue"},
            spec={"stopPolicy": _default("None")},
        ),
        _crd(resources.RESOURCE_FLAVORS, "rf"),
        _crd(
            resources.ADMISSION_CHECKS,
            columns={"Controller": ".spec.controllerName", "Active": _condition("Active")},
        ),
        _crd(resources.WORKLOAD_PRIORITY_CLASSES, columns={"Value": ".value"}),
        _crd(
            resources.PROVISIONING_REQUEST_CONFIGS,
            columns={"Class": ".spec.provisioningClassName"},
            spec={
                "retryStrategy": _object(
                    backoffLimitCount=_default(3),
                    backoffBaseSeconds=_default(60),
                    backoffMaxSeconds=_default(1800),
                )
                | {"default": {}}
            },
        ),
        _crd(
            resources.PROVISIONING_REQUESTS,
            "provreq",
            columns={kind: _condition(kind) for kind in ("Accepted", "Provisioned", "Failed")},
        ),
        _crd(
            resources.JOBSETS,
            "js",
            columns={
                "TerminalState": ".status.terminalState",
                "Restarts": ".status.restarts",
                "Suspended": ".spec.suspend",
            },
            spec={"replicatedJobs": _map_list("name", replicas=_default(1), groupName=_default("default"))},
        ),
        _crd(resources.COMPUTE_CLASSES),
        _crd(
            SLICES,
            columns={
                "Type": ".spec.type",
                "Topology": ".spec.topology",
                "State": ".status.conditions[?(@.type=='Ready')].reason",
            },
        ),
        # Real Kueue does not start without these.
        _crd(Resource(_KUEUE, "Cohort", "cohorts", namespaced=False)),
        _crd(Resource(_KUEUE, "Topology", "topologies", namespaced=False)),
        _crd(Resource(_KUEUE, "MultiKueueCluster", "multikueueclusters", namespaced=False)),
        _crd(Resource(_KUEUE, "MultiKueueConfig", "multikueueconfigs", namespaced=False)),
    ]


def read_crds(folder: Path) -> list[Json]:
    """Every CRD in the YAML files at or below `folder`."""
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)  # Upstream's files run to megabytes.
    crds = []
    for path in sorted([*folder.rglob("*.yaml"), *folder.rglob("*.yml")]):
        try:
            documents = list(yaml.load_all(path.read_bytes(), loader))
        except OSError as error:
            raise InputError(f"Cannot read {path}: {error.strerror}. Mend or remove the file.") from error
        except yaml.YAMLError as error:
            mark = getattr(error, "problem_mark", None)
            cause = f"it is not valid YAML (line {mark.line + 1})" if mark else "it is not plain UTF-8 text"
            raise InputError(f"Cannot read {path}: {cause}. Mend or remove the file.") from error
        for document in documents:
            match document:
                case {
                    "kind": CRDS.kind,
                    "metadata": {"name": str()},
                    "spec": {"group": _, "versions": list()},
                }:
                    crds.append(document)
    if not crds:
        raise InputError(
            f"There are no CRDs in {folder}. Point --crds or {CRDS_VARIABLE} at a folder of their YAML files."
        )
    return crds


def choose_crds(folder: Path | None) -> list[Json]:
    """The folder's CRDs, and ours for the kinds that it lacks."""
    crds = {crd["metadata"]["name"]: crd for crd in permissive_crds()}
    for crd in read_crds(folder) if folder else ():
        if crd["spec"]["group"] == resources.WORKLOADS.group:
            # Kueue's versions differ in shape, so serving an older one unconverted would corrupt objects.
            crd["spec"]["versions"] = [
                version for version in crd["spec"]["versions"] if version.get("storage")
            ]
            crd["spec"].pop("conversion", None)
        crds[crd["metadata"]["name"]] = crd
    return list(crds.values())


async def install_crds(client: KubeClient, crds: Iterable[Json]) -> None:
    """Applies the CRDs and waits until each is served."""

    async def install(crd: Json) -> None:
        name, spec = crd["metadata"]["name"], crd["spec"]
        try:
            await client.apply(CRDS, crd, manager=FIELD_MANAGER)
        except ApiError as error:
            raise SandboxError(f"The API server refused the CRD {name}: {error}") from error
        version = next(version["name"] for version in spec["versions"] if version["served"])

        async def discovered() -> bool:
            try:
                served = await client.request("GET", f"/apis/{spec['group']}/{version}")
            except ApiError:
                return False
            return any(entry["name"] == spec["names"]["plural"] for entry in served["resources"])

        if not await eventually(discovered, START_TIMEOUT_SECONDS):
            raise SandboxError(f"The CRD {name} was never served. Look for another with the same names.")

    await concurrently(*map(install, crds))

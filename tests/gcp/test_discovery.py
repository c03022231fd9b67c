"""Client and simulator against Google's discovery document, so that they cannot agree on a mistake."""

import json
import math
import re
import typing
from functools import cache
from importlib.resources import files
from uuid import uuid4

import pytest

from admission.api.base import View
from admission.gcp import project, project_wire, transport, wire
from admission.gcp.compute import ComputeError
from admission.sandbox.compute.project import Group
from admission.sandbox.gke.pools import DEFAULT_POOLS
from admission.sandbox.gke.wire import REGION
from tests.support.project import simulated_google

TYPES = {
    float: "number",
    str: "string",
    int: "integer",
    bool: "boolean",
    dict: "object",
    list: "array",
    tuple: "array",
}


DOCUMENTS = {
    project.COMPUTE: "compute.v1",
    project.GKE: "container.v1",
    project.SERVICE_USAGE: "serviceusage.v1beta1",
}


@cache
def document(name):
    return json.loads(
        (files("googleapiclient") / f"discovery_cache/documents/{DOCUMENTS[name]}.json").read_bytes()
    )


@pytest.fixture(scope="module")
def api():
    return document(project.COMPUTE)


def resolved(api, schema):
    return api["schemas"][schema["$ref"]] if "$ref" in schema else schema


def check_value(api, schema, value, where):
    schema = resolved(api, schema)
    assert schema["type"] == TYPES[type(value)], where
    assert value in schema.get("enum", [value]), where
    if isinstance(value, list):
        for item in value:
            check_value(api, schema["items"], item, where)
    elif isinstance(value, dict):
        for key, item in value.items():
            field = schema.get("properties", {}).get(key, schema.get("additionalProperties"))
            assert field, f"{where}.{key}"
            check_value(api, field, item, f"{where}.{key}")


def check_view(api, schema, annotation, where):
    schema = resolved(api, schema)
    if type(None) in typing.get_args(annotation):
        annotation = typing.get_args(annotation)[0]
    kind = typing.get_origin(annotation) or annotation
    if issubclass(kind, View):
        for field in kind.model_fields.values():
            assert field.alias in schema["properties"], f"{where}.{field.alias}"
            check_view(api, schema["properties"][field.alias], field.annotation, f"{where}.{field.alias}")
        return
    assert ("integer" if schema.get("format") == "int64" and kind is int else schema["type"]) == TYPES[
        kind
    ], where
    if kind is dict:
        check_view(api, schema["additionalProperties"], typing.get_args(annotation)[1], where)
    if kind is tuple:
        check_view(api, schema["items"], typing.get_args(annotation)[0], where)


def method_for(api, verb, path):
    [method] = [
        method
        for resource in api["resources"].values()
        for method in resource["methods"].values()
        if method["httpMethod"] == verb and re.fullmatch(re.sub(r"\{.*?\}", "[^/]+", method["path"]), path)
    ]
    return method


def test_the_default_endpoint_is_googles(api):
    assert api["baseUrl"] == transport.DEFAULT_ENDPOINT + "/"


@pytest.mark.parametrize(
    ("view", "schema"),
    [
        (wire.Group, "InstanceGroupManager"),
        (wire.InstancePage, "InstanceGroupManagersListManagedInstancesResponse"),
        (wire.InstancePage, "RegionInstanceGroupManagersListInstancesResponse"),
        (wire.Template, "InstanceTemplate"),
        (wire.ResourcePolicy, "ResourcePolicy"),
        (wire.Operation, "Operation"),
    ],
)
def test_every_field_that_the_client_reads_exists(api, view, schema):
    check_view(api, {"$ref": schema}, view, schema)


@pytest.mark.parametrize("wrong", [{"size": 1}, {"targetSize": "1"}, {"targetSizePolicy": {"mode": "ALL"}}])
def test_the_check_notices_a_wrong_shape(api, wrong):
    with pytest.raises(AssertionError):
        check_value(api, {"$ref": "InstanceGroupManager"}, wrong, "")


async def test_every_call_and_answer_has_googles_shape(api, cloud, compute, monkeypatch):
    used, states, original = set(), set(), transport.Transport.call

    async def checked(self, verb, path, query=None):
        method = method_for(api, verb, path)
        allowed = {name: spec for name, spec in method["parameters"].items() if spec["location"] == "query"}
        assert (
            {name for name, spec in allowed.items() if spec.get("required")}
            <= set(query or ())
            <= set(allowed)
        )
        answer = await original(self, verb, path, query)
        check_value(api, method["response"], answer, method["id"])
        used.add(method["id"].removeprefix("compute."))
        cloud.settings.operation_seconds = 0
        return answer

    async def look(path):
        states.add((await compute.describe(path)).state)

    async def resize(path, size):
        cloud.settings.operation_seconds = math.inf  # Until the first answer, so that it is polled.
        await compute.resize(path, size, uuid4())
        await look(path)

    monkeypatch.setattr(transport.Transport, "call", checked)
    cloud.settings.page_size = 3
    cloud.settings.repair_seconds = cloud.settings.delete_seconds = math.inf
    for path, end in [
        (cloud.add_group("zonal", gke_owned=True), cloud.fail),
        (cloud.add_group("regional", regional=True), lambda path: cloud.preempt(path, "INCOMPLETE")),
        (cloud.add_group("single", topology=None), cloud.fail),
    ]:
        cloud.stock_out(path)
        await resize(path, 4)
        for event in (cloud.restock, cloud.degrade, cloud.host_fault, end):
            event(path)
            await look(path)
        cloud.fail_next_resize("QUOTA_EXCEEDED", "No.")
        with pytest.raises(ComputeError):
            await resize(path, 0)
        await resize(path, 0)

    assert len(states - {None}) == 7
    assert used == {
        *(
            f"{resource}.{verb}"
            for resource in ("instanceGroupManagers", "regionInstanceGroupManagers")
            for verb in ("get", "listManagedInstances", "resize")
        ),
        "instanceTemplates.get",
        "regionInstanceTemplates.get",
        "resourcePolicies.get",
        "zoneOperations.get",
        "regionOperations.get",
    }


@pytest.mark.parametrize(
    ("name", "view", "schema"),
    [
        (project.GKE, project_wire.Cluster, "Cluster"),
        (project.COMPUTE, project_wire.ResourcePolicy, "ResourcePolicy"),
        (project.COMPUTE, project_wire.GroupPage, "InstanceGroupManagerAggregatedList"),
        (project.COMPUTE, project_wire.ResizeRequestPage, "InstanceGroupManagerResizeRequestsListResponse"),
        (
            project.COMPUTE,
            project_wire.ResizeRequestPage,
            "RegionInstanceGroupManagerResizeRequestsListResponse",
        ),
        (project.COMPUTE, project_wire.Region, "Region"),
        (project.SERVICE_USAGE, project_wire.MetricPage, "ListConsumerQuotaMetricsResponse"),
    ],
)
def test_every_field_that_the_doctor_reads_exists(name, view, schema):
    check_view(document(name), {"$ref": schema}, view, schema)


def methods_in(resource):
    yield from resource.get("methods", {}).values()
    for inner in resource.get("resources", {}).values():
        yield from methods_in(inner)


async def test_every_call_of_the_doctor_and_every_answer_has_googles_shape(tmp_path, monkeypatch):
    used, original = set(), transport.Transport.call

    async def checked(self, verb, path, query=None):
        api, url = document(self.name), "/".join((*project.APIS[self.name], path))
        [method] = [
            method
            for method in methods_in(api)
            if method["httpMethod"] == verb == "GET"
            and re.fullmatch(re.sub(r"\{.*?\}", "[^/]+", api["baseUrl"] + method["flatPath"]), url)
        ]
        assert set(query or ()) <= set(method["parameters"])
        answer = await original(self, verb, path, query)
        check_value(api, method["response"], answer, method["id"])
        used.add(method["id"])
        return answer

    monkeypatch.setattr(transport.Transport, "call", checked)
    async with simulated_google(tmp_path) as google:
        cloud = google.api
        pools = [cloud.add_pool(pool, size=1) for pool in DEFAULT_POOLS]
        pools[-2]["placementPolicy"] = {"policyName": "cubes"}
        cloud.policies["cubes"] = {
            "acceleratorTopology": "4x4x4",
            "acceleratorTopologyMode": "PROVISION_ONLY",
        }
        cloud.groups[f"regions/{REGION}", "regional"] = Group(1, ["ACCEPTED", "CREATING", "SUCCEEDED"])
        cloud.quotas["PREEMPTIBLE_NVIDIA_L4_GPUS"] = (8.0, 1.0)
        cloud.page_size, cloud.unreachable, cloud.request_limits = (
            2,
            ["zones/us-west1-a"],
            {"": 100, REGION: 20},
        )

        found = await google.read()

    assert (found.request_limit, sum(found.active_requests.values())) == (20, 2)
    assert used == {
        "container.projects.locations.clusters.get",
        "compute.resourcePolicies.get",
        "compute.regions.get",
        "compute.instanceGroupManagers.aggregatedList",
        "compute.instanceGroupManagerResizeRequests.list",
        "compute.regionInstanceGroupManagerResizeRequests.list",
        "serviceusage.services.consumerQuotaMetrics.list",
    }

"""`lint` on caps and prices whose names match nothing."""

import json

import pytest
import yaml

from tests.support.lint import run

V9 = {"name": "v9", "machines": [{"name": "m", "accelerator": "tpu9", "chips": 4}]}


def made(kind, name="default", **spec):
    version = "v1" if kind == "Namespace" else "flexkeeper.dev/v1alpha1"
    return {"apiVersion": version, "kind": kind, "metadata": {"name": name}, "spec": spec}


def cap(field, name):
    return made("ResizeRequestQuota", **{field: {"overrides": {name: 1}}})


def price(name):
    return made("CapacityPolicy", prices={"perAcceleratorHour": {name: 1.5}})


@pytest.mark.parametrize(
    ("objects", "guess"),
    [
        ([cap("perAccelerator", "h100")], "nvidia-h100-80gb or nvidia-h100-mega-80gb"),
        ([cap("extraAccelerators", "NVIDIA-L4")], "nvidia-l4"),
        ([cap("perAccelerator", "nvidia-h200-140gb")], "nvidia-h200-141gb"),
        ([price("v6e")], "tpu-v6e-slice"),
        ([made("CapacityPolicy", nodeByNode={"gpusPerNode": {"t4": 4}})], "nvidia-tesla-t4"),
        ([cap("perNamespace", "Team_A")], "team-a"),
        ([cap("perNamespace", "reserch"), made("Namespace", "research")], "research"),
        ([cap("perNamespace", "research")], None),
        ([cap("perNamespace", "research"), made("Namespace", "research")], None),
        ([cap("perAccelerator", "tpu9"), made("CapacityPolicy", tpuGenerations=[V9])], None),
        *(
            ([price(name)], None)
            for name in ("nvidia-l4", "tpu-v6e-slice", "nvidia.com/gpu", "cpu", "tpu-vm")
        ),
    ],
)
def test_a_name_that_matches_nothing_is_a_warning_with_the_likely_one(tmp_path, objects, guess):
    (path := tmp_path / "admin.yaml").write_text(yaml.safe_dump_all(objects))
    result = run(path, "-ojson")
    fixes = [found["fix"].partition("?")[0] for found in json.loads(result.stdout)["findings"]]
    assert (result.exit_code, fixes) == (0, [f"Did you mean {guess}"] if guess else [])

"""The TPU generations that Google documents. A CapacityPolicy's `tpuGenerations` adds to them."""

from admission.api.tpu import TpuGeneration, TpuMachine

_UP_TO_256_CHIPS = ["1x1", "2x2", "2x4", "4x4", "4x8", "8x8", "8x16", "16x16"]
_BELOW_ONE_CUBE = ["2x2x1", "2x2x2", "2x2x4", "2x4x4"]


def _three_sizes(family: str, accelerator: str) -> list[TpuMachine]:
    return [
        TpuMachine(name=f"{family}-{chips}t", accelerator=accelerator, chips=chips, multi_host=chips == 4)
        for chips in (1, 4, 8)
    ]


GENERATIONS = (
    TpuGeneration(
        name="v2",
        machines=[TpuMachine(name="v2-board", chips=4, multi_host=True)],
        cores_per_chip=2,
        topologies=["2x2", "4x4", "8x8", "8x16", "16x16"],
        pod_chips=256,
        memory_gib_per_chip=16,
        teraflops_per_chip=45,
        multislice=False,
        flex_start=False,
        note="Not offered in GKE. Topologies follow from core counts; memory and compute are unconfirmed.",
    ),
    TpuGeneration(
        name="v3",
        machines=[
            TpuMachine(name="ct3-hightpu-4t", accelerator="tpu-v3-device", chips=4),
            TpuMachine(
                name="ct3p-hightpu-4t",
                accelerator="tpu-v3-slice",
                chips=4,
                single_host=False,
                multi_host=True,
            ),
        ],
        cores_per_chip=2,
        topologies=["2x2", "4x4", "4x8", "8x8", "8x16", "16x16", "16x32", "32x32"],
        pod_chips=1024,
        memory_gib_per_chip=32,
        teraflops_per_chip=123,
        multislice=False,
        flex_start=False,
    ),
    TpuGeneration(
        name="v4",
        machines=[
            TpuMachine(name="ct4p-hightpu-4t", accelerator="tpu-v4-podslice", chips=4, multi_host=True)
        ],
        cores_per_chip=2,
        topologies=_BELOW_ONE_CUBE,
        cube_side=4,
        pod_chips=4096,
        memory_gib_per_chip=32,
        teraflops_per_chip=275,
        flex_start=False,
    ),
    TpuGeneration(
        name="v5e",
        type_prefix="v5litepod",
        machines=_three_sizes("ct5lp-hightpu", "tpu-v5-lite-podslice"),
        cores_per_chip=1,
        topologies=_UP_TO_256_CHIPS,
        pod_chips=256,
        memory_gib_per_chip=16,
        teraflops_per_chip=197,
        flex_start=True,
        flex_start_zones=["us-west4-a"],
        note="Google gives a chip's memory as 16 GB; it is counted here as GiB.",
    ),
    TpuGeneration(
        name="v5p",
        machines=[TpuMachine(name="ct5p-hightpu-4t", accelerator="tpu-v5p-slice", chips=4, multi_host=True)],
        cores_per_chip=2,
        topologies=_BELOW_ONE_CUBE,
        cube_side=4,
        max_slice_chips=6144,
        pod_chips=8960,
        memory_gib_per_chip=95,
        teraflops_per_chip=459,
        flex_start=True,
        flex_start_zones=["us-east5-a"],
    ),
    TpuGeneration(
        name="v6e",
        machines=_three_sizes("ct6e-standard", "tpu-v6e-slice"),
        cores_per_chip=1,
        topologies=_UP_TO_256_CHIPS,
        pod_chips=256,
        memory_gib_per_chip=32,
        teraflops_per_chip=918,
        flex_start=True,
        flex_start_zones=["asia-northeast1-b", "us-east5-a", "us-east5-b"],
    ),
    TpuGeneration(
        name="tpu7x",
        machines=[
            TpuMachine(name="tpu7x-standard-1t", accelerator="tpu7x", chips=1),
            TpuMachine(name="tpu7x-standard-4t", accelerator="tpu7x", chips=4, multi_host=True),
            TpuMachine(name="tpu7x-ultranet-4t", accelerator="tpu7x", chips=4, multi_host=True),
        ],
        cores_per_chip=2,
        topologies=["1x1x1", *_BELOW_ONE_CUBE],
        cube_side=4,
        pod_chips=9216,
        memory_gib_per_chip=192,
        teraflops_per_chip=2307,
        flex_start=True,
        flex_start_zones=["us-central1-c"],
        note="The one-chip and ultranet machines are known to GKE's autoscaler, but are not in its documentation.",
    ),
    TpuGeneration(
        name="tpu7",
        machines=[
            TpuMachine(name="tpu7-standard-1t", accelerator="tpu7", chips=1),
            TpuMachine(name="tpu7-standard-4t", accelerator="tpu7", chips=4, multi_host=True),
        ],
        note="Known only to GKE's autoscaler, so its topologies are not checked. Ironwood is tpu7x.",
    ),
)

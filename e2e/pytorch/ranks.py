"""Two CPU ranks of examples/train_ddp.py, as real processes."""

import asyncio
import os
from contextlib import asynccontextmanager
from pathlib import Path

SCRIPT = Path(__file__).parents[2] / "examples" / "train_ddp.py"


@asynccontextmanager
async def two_ranks(folder, checkpoint, *options):
    folder.mkdir()
    environment = os.environ | {"WORLD_SIZE": "2", "GLOO_SOCKET_IFNAME": "lo", "OMP_NUM_THREADS": "1"}
    command = [
        os.environ["TORCH_PYTHON"],
        SCRIPT,
        checkpoint,
        f"--init-method=file://{folder}/store",
        *options,
    ]
    ranks = [
        await asyncio.create_subprocess_exec(
            *command,
            f"--notice={folder}/notice-{rank}",
            env=environment | {"RANK": str(rank)},
            stdout=asyncio.subprocess.PIPE,
        )
        for rank in range(2)
    ]
    try:
        yield ranks
    finally:
        for rank in ranks:
            if rank.returncode is None:
                rank.kill()
            await rank.wait()


async def agreed_line(ranks):
    first, second = [(await rank.stdout.readline()).decode().strip() for rank in ranks]
    assert first == second
    return first


async def saved_step(ranks):
    return int((await agreed_line(ranks)).removeprefix("saved step "))


async def final_weights(folder, checkpoint, first_step, steps):
    async with two_ranks(folder, checkpoint, f"--steps={steps}") as ranks:
        assert await agreed_line(ranks) == f"starting at step {first_step}"
        assert await saved_step(ranks) == steps
        weights = await agreed_line(ranks)
        assert [await rank.wait() for rank in ranks] == [0, 0]
    return weights

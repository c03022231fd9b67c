"""A small PyTorch job that loses no work in a handover, and exits if it hangs.

Start it with torchrun, or set RANK and WORLD_SIZE. Its toy model trains on the CPU.
"""

import argparse
import faulthandler
import os
import time
from pathlib import Path

import torch
import torch.distributed as dist
from save_on_notice import SaveOnNotice

EVERY = 10  # Steps between two agreements of the ranks on whether to save.


def all_reduce_max(value: int) -> int:
    tensor = torch.tensor(value)  # With NCCL, add device="cuda".
    dist.all_reduce(tensor, op=dist.ReduceOp.MAX)
    return int(tensor)


def exit_unless_called_again_within(seconds: float) -> None:
    """Prints each thread's stack and exits with 1, even while the main thread is stuck in native code."""
    faulthandler.dump_traceback_later(seconds, exit=True)


def train(
    checkpoint: Path, steps: int, notice: SaveOnNotice, save_seconds: float, hang_seconds: float
) -> None:
    torch.manual_seed(0)
    model = torch.nn.parallel.DistributedDataParallel(torch.nn.Linear(8, 1))
    optimizer = torch.optim.SGD(model.parameters(), lr=1e-5, momentum=0.9)
    step = 0
    if checkpoint.exists():
        state = torch.load(checkpoint)
        model.load_state_dict(state["model"])
        optimizer.load_state_dict(state["optimizer"])
        step = state["step"]
    print(f"starting at step {step}", flush=True)

    next_save = time.monotonic() + save_seconds
    while step < steps:
        exit_unless_called_again_within(hang_seconds)
        batch = torch.Generator().manual_seed(step * dist.get_world_size() + dist.get_rank())
        inputs = torch.randn(16, 8, generator=batch)
        optimizer.zero_grad()
        torch.nn.functional.mse_loss(model(inputs), inputs.sum(1, keepdim=True)).backward()
        optimizer.step()
        step += 1
        # A node that fails gives no notice, so it saves at intervals too. The ranks' clocks differ, so they agree.
        due = step % EVERY == 0 and all_reduce_max(int(time.monotonic() >= next_save))
        if notice.should_save(step) or due or step == steps:
            if dist.get_rank() == 0:
                state = {"model": model.state_dict(), "optimizer": optimizer.state_dict(), "step": step}
                torch.save(state, unfinished := checkpoint.with_suffix(".new"))
                unfinished.replace(checkpoint)
            dist.barrier()
            print(f"saved step {step}", flush=True)
            notice.exit_if_terminated()
            next_save = time.monotonic() + save_seconds
    print(f"finished with weights {model.module.weight.tolist()}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("--steps", type=int, default=10**9)
    parser.add_argument("--save-seconds", type=float, default=3600, help="the time between checkpoints")
    parser.add_argument("--hang-seconds", type=float, default=900, help="the limit for a step and a save")
    parser.add_argument("--start-seconds", type=float, default=3600, help="the limit for starting up")
    parser.add_argument("--notice", default="/etc/flexkeeper/handover-at")
    parser.add_argument("--init-method", default="env://")
    arguments = parser.parse_args()
    exit_unless_called_again_within(arguments.start_seconds)
    rank, world_size = int(os.environ["RANK"]), int(os.environ["WORLD_SIZE"])
    dist.init_process_group("gloo", arguments.init_method, rank=rank, world_size=world_size)
    try:
        train(
            arguments.checkpoint,
            arguments.steps,
            SaveOnNotice(all_reduce_max, every=EVERY, path=arguments.notice),
            arguments.save_seconds,
            arguments.hang_seconds,
        )
    finally:
        dist.destroy_process_group()

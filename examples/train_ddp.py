"""A small PyTorch job that loses no work in a handover. Start it with torchrun, or set RANK and WORLD_SIZE."""

import argparse
import os
from pathlib import Path

import torch
import torch.distributed as dist
from save_on_notice import SaveOnNotice


def all_reduce_max(value: int) -> int:
    tensor = torch.tensor(value)  # With NCCL, add device="cuda".
    dist.all_reduce(tensor, op=dist.ReduceOp.MAX)
    return int(tensor)


def train(checkpoint: Path, steps: int, notice: SaveOnNotice) -> None:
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

    while step < steps:
        batch = torch.Generator().manual_seed(step * dist.get_world_size() + dist.get_rank())
        inputs = torch.randn(16, 8, generator=batch)
        optimizer.zero_grad()
        torch.nn.functional.mse_loss(model(inputs), inputs.sum(1, keepdim=True)).backward()
        optimizer.step()
        step += 1
        # A node that fails gives no notice, so it saves at intervals too.
        if notice.should_save(step) or step % 1_000_000 == 0 or step == steps:
            if dist.get_rank() == 0:
                state = {"model": model.state_dict(), "optimizer": optimizer.state_dict(), "step": step}
                torch.save(state, unfinished := checkpoint.with_suffix(".new"))
                unfinished.replace(checkpoint)
            dist.barrier()
            print(f"saved step {step}", flush=True)
            notice.exit_if_terminated()
    print(f"finished with weights {model.module.weight.tolist()}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("--steps", type=int, default=10**9)
    parser.add_argument("--notice", default="/etc/flexkeeper/handover-at")
    parser.add_argument("--init-method", default="env://")
    arguments = parser.parse_args()
    rank, world_size = int(os.environ["RANK"]), int(os.environ["WORLD_SIZE"])
    dist.init_process_group("gloo", arguments.init_method, rank=rank, world_size=world_size)
    try:
        train(
            arguments.checkpoint,
            arguments.steps,
            SaveOnNotice(all_reduce_max, every=10, path=arguments.notice),
        )
    finally:
        dist.destroy_process_group()

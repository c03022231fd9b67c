"""Real PyTorch on two CPU ranks, of which one freezes. `make e2e-pytorch` runs it."""

import asyncio
import signal
import time

from e2e.pytorch.ranks import agreed_line, final_weights, saved_step, two_ranks

HANG_SECONDS = 5


async def test_a_hang_becomes_an_exit_and_the_job_resumes_from_its_last_save(tmp_path, capfd):
    checkpoint = tmp_path / "checkpoint.pt"
    options = ("--save-seconds=1", f"--hang-seconds={HANG_SECONDS}")
    async with asyncio.timeout(180), two_ranks(tmp_path / "first", checkpoint, *options) as ranks:
        assert await agreed_line(ranks) == "starting at step 0"
        # Ranks that make progress outlive the limit.
        outlived = time.monotonic() + HANG_SECONDS + 2
        saved = await saved_step(ranks)
        while time.monotonic() < outlived:
            saved = await saved_step(ranks)

        # Its connections stay open, so its peer gets no error, and Gloo alone would wait for 30 minutes.
        ranks[1].send_signal(signal.SIGSTOP)
        assert await ranks[0].wait() == 1
    stacks = capfd.readouterr().err
    assert f"Timeout (0:00:0{HANG_SECONDS})!" in stacks
    assert "train_ddp.py" in stacks

    async with two_ranks(tmp_path / "look", checkpoint, "--steps=0") as ranks:
        kept = int((await agreed_line(ranks)).removeprefix("starting at step "))
    assert kept >= saved > 0
    await final_weights(tmp_path / "second", checkpoint, kept, kept + 25)

"""Real PyTorch on two CPU ranks, through a handover by the real controller. `make e2e-pytorch` runs it.

The sandbox runs no containers, so the test does the kubelet's part for each pod: its process, its notice and SIGTERM.
"""

from admission.kube import resources as r
from e2e.pytorch.ranks import agreed_line, final_weights, saved_step, two_ranks
from e2e.support.jobs import job
from e2e.support.renewals import LIFE, NOTICE, assert_no_failure, make_due, on_generation, renewing
from e2e.support.world import uids


def project(pod, path):
    content, link = path.with_suffix(".data"), path.with_suffix(".link")
    content.write_text(pod["metadata"]["annotations"][NOTICE])
    link.symlink_to(content)
    link.replace(path)


async def test_two_ranks_save_together_and_end_with_the_weights_of_an_unbroken_run(world, tmp_path):
    await world.queue(renewing(graceSeconds=5))
    world.gke.settings.node_life_seconds = LIFE
    await world.submit(job("train", pods=2, completionMode="Indexed"))
    _, old_pods = await on_generation(world, "train", 1, 2)
    checkpoint, first = tmp_path / "checkpoint.pt", tmp_path / "first"

    async def old_pods_are_deleted():
        live = [pod for pod in await world.list(r.PODS) if "deletionTimestamp" not in pod["metadata"]]
        return not uids(live) & uids(old_pods)

    async with two_ranks(first, checkpoint) as ranks:
        assert await agreed_line(ranks) == "starting at step 0"
        world.gke.settings.node_life_seconds += LIFE
        await make_due(world, r.JOBS, "train")
        told = await world.running_pods(2, lambda pod: NOTICE in pod["metadata"]["annotations"])

        # The rank that writes the checkpoint has the slower kubelet.
        project(told[1], first / "notice-1")
        on_notice = await saved_step(ranks)
        project(told[0], first / "notice-0")

        await world.until(old_pods_are_deleted)
        ranks[1].terminate()
        on_sigterm = await saved_step(ranks)
        ranks[0].terminate()
        assert [await rank.wait() for rank in ranks] == [143, 143]
        assert [await rank.stdout.read() for rank in ranks] == [b"", b""]
    assert 0 < on_notice < on_sigterm

    await on_generation(world, "train", 2, 2)
    steps = on_sigterm + 25
    resumed = await final_weights(tmp_path / "second", checkpoint, on_sigterm, steps)
    assert resumed == await final_weights(tmp_path / "unbroken", tmp_path / "unbroken.pt", 0, steps)
    await assert_no_failure(world)

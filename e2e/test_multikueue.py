"""A manager and two workers, on real Kueue."""

from e2e.support.jobs import job


async def test_two_workers_race_and_the_loser_cancels(race):
    await race.queue()
    for world in race.workers.values():
        world.gke.stock_out()
    await race.submit(job("train", pods=2))
    for world in race.workers.values():
        await world.in_googles_queue(1)

    race.west.gke.restock()
    assert await race.winner("train") is race.west
    await race.west.running_pods(2)
    await race.east.in_googles_queue(0)
    assert not race.east.gke.flex_start_nodes()

"""Starts the sandbox, and runs the script while the stage follows the cluster."""

import asyncio

from admission.cli.cluster import Connection, explained
from admission.cli.common.overview.gather import read_overview
from admission.cli.demo.outcome import Outcome, outcome_of
from admission.cli.demo.view import DemoView
from admission.kube.client import ApiError
from admission.sandbox.cluster import Sandbox, SandboxOptions
from admission.sandbox.demo import NAMESPACE, Demo

_FRAME_SECONDS = 0.4


async def play(options: SandboxOptions, view: DemoView, pace: float) -> Outcome:
    async with Sandbox.start(options, view.step) as sandbox:
        script = Demo(sandbox, view.narrate, pace)
        await script.set_the_scene()
        view.step("Starting flexkeeper")
        async with sandbox.run_controller("--no-leader-elect") as controller:
            view.step(str(sandbox.description), "")
            view.step("A simulated minute takes a second.", "")

            async def acts() -> Outcome:
                figures = {
                    "quota": await script.rush(),
                    "handover": await script.handover(),
                    "repair": await script.repair(),
                }
                return outcome_of(sandbox.description.kueue, figures)

            async def draw() -> None:
                while True:
                    view.update(await read_overview(Connection(sandbox.client, NAMESPACE, ""), False))
                    await asyncio.sleep(_FRAME_SECONDS)

            with view.live():
                playing = asyncio.create_task(acts())
                # These end only by failing.
                tasks = [playing, *map(asyncio.create_task, (draw(), sandbox.wait(), controller.wait()))]
                try:
                    done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
                    for task in done:
                        task.result()
                except ApiError as error:
                    raise explained(error) from error
                finally:
                    for task in tasks:
                        task.cancel()
                    await asyncio.gather(*tasks, return_exceptions=True)
            return playing.result()

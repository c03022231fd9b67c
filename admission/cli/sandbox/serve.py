"""What `flexkeeper sandbox` starts, and what it keeps running."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial

from admission.sandbox.cluster import Sandbox, SandboxOptions
from admission.sandbox.controller import manifests_directory
from admission.sandbox.installed import run_installed
from admission.sandbox.processes import concurrently
from admission.sandbox.programs import Progress
from admission.sandbox.regions import Regions
from admission.sandbox.trouble.mailbox import open_mailbox


@asynccontextmanager
async def open_sandbox(
    options: SandboxOptions,
    progress: Progress = lambda _: None,
    *,
    controller: bool = True,
    queue: bool = True,
) -> AsyncIterator[tuple[Sandbox, Callable[[], Awaitable[None]]]]:
    """Gives the sandbox, and a function that serves it until a component dies."""
    async with AsyncExitStack() as stack:
        box = await stack.enter_async_context(Sandbox.start(options, progress))
        watched = await _equip(stack, box, options, progress, controller=controller, queue=queue)
        yield box, lambda: concurrently(box.wait(), *(wait() for wait in watched))


@asynccontextmanager
async def open_regions(
    options: SandboxOptions,
    progress: Progress = lambda _: None,
    *,
    controller: bool = True,
    queue: bool = True,
) -> AsyncIterator[tuple[Regions, Callable[[], Awaitable[None]]]]:
    """The same for a MultiKueue manager and its workers."""
    async with AsyncExitStack() as stack:
        regions = await stack.enter_async_context(Regions.start(options, progress))
        watched = [
            wait
            for box in regions.workers.values()
            for wait in await _equip(stack, box, options, progress, controller=controller, queue=queue)
        ]
        yield regions, lambda: concurrently(regions.wait(), *(wait() for wait in watched))


async def _equip(
    stack: AsyncExitStack,
    box: Sandbox,
    options: SandboxOptions,
    progress: Progress,
    *,
    controller: bool,
    queue: bool,
) -> list[Callable[[], Awaitable[None]]]:
    """Adds the queue, the controller and the mailbox, and returns what must be kept running."""
    watched: list[Callable[[], Awaitable[None]]] = []
    if queue and options.manifests:
        await box.apply(manifests_directory() / "examples/queue.yaml")
    if options.simulate:
        watched.append(await stack.enter_async_context(open_mailbox(box.client, box.gke)))
    if controller and options.manifests:
        progress("Starting flexkeeper")
        watched.append((await stack.enter_async_context(box.run_controller())).wait)
    elif controller and options.simulate:
        watched.append(partial(run_installed, box))
    return watched

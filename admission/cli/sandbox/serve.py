"""What `flexkeeper sandbox` starts, and what it keeps running."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial

from admission.sandbox.cluster import Sandbox, SandboxOptions
from admission.sandbox.controller import manifests_directory
from admission.sandbox.installed import run_installed
from admission.sandbox.processes import concurrently
from admission.sandbox.programs import Progress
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
        if queue and options.manifests:
            await box.apply(manifests_directory() / "examples/queue.yaml")
        watched: list[Callable[[], Awaitable[None]]] = [box.wait]
        if options.simulate:
            watched.append(await stack.enter_async_context(open_mailbox(box.client, box.gke)))
        if controller and options.manifests:
            progress("Starting flexkeeper")
            watched.append((await stack.enter_async_context(box.run_controller())).wait)
        elif controller and options.simulate:
            watched.append(partial(run_installed, box))
        yield box, lambda: concurrently(*(wait() for wait in watched))

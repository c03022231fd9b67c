"""Shows the overview once, or again and again."""

import asyncio
import time
from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Any

from rich.console import Console, Group
from rich.live import Live

from admission.cli.cluster import Connection
from admission.cli.common.overview.gather import read_overview
from admission.cli.common.overview.render import canvas_of, render
from admission.cli.common.overview.report import SECTIONS, Overview
from admission.cli.common.regions.workers import Workers
from admission.cli.common.visible import VisibleObjects
from admission.cli.options import Format
from admission.cli.terminal import open_console, show, show_data, text
from admission.kube.client import ApiError

_EVERY_SECONDS = 1
_REST_PER_SECOND_OF_READING = 4
# These grow by the second while a request waits, which is no news.
_UNCOMPARED: dict[str, Any] = {
    **dict.fromkeys(("at", "estimates", "stale"), True),
    **{section: {"__all__": {"estimate"}} for section in SECTIONS},
    "regions": {"__all__": {"estimates", "stale"}},
}


@dataclass(frozen=True)
class Query:
    all_namespaces: bool
    ending_within_seconds: int | None
    sweeps: bool
    output: Format
    workers: Workers[VisibleObjects] | None = None

    async def read(self, connection: Connection) -> Overview:
        return await read_overview(connection, self.all_namespaces, self.ending_within_seconds, self.workers)


async def show_once(connection: Connection, query: Query, console: Console) -> None:
    overview = await query.read(connection)
    if query.output is not Format.TEXT:
        show_data(overview, query.output)
    else:
        show(console, render(overview, canvas_of(console, sweeps=query.sweeps)))


async def follow(connection: Connection, query: Query, console: Console) -> None:
    readings = _readings(connection, query)
    if query.output is Format.TEXT and console.is_interactive:
        with Live(console=console, auto_refresh=False) as live:
            async for overview, trouble in readings:
                warning = [text(trouble, "red")] if trouble else []
                canvas = canvas_of(console, console.height - 1 - 2 * len(warning), sweeps=query.sweeps)
                live.update(Group(*warning, render(overview, canvas)), refresh=True)
        return

    shown = None
    async for overview, trouble in readings:
        if trouble:
            show(open_console(stderr=True), text(trouble))
        stale = [bool(overview.stale), *(bool(region.stale) for region in overview.regions or ())]
        if (content := (overview.model_dump(exclude=_UNCOMPARED), stale)) == shown:
            continue
        shown = content
        if query.output is not Format.TEXT:
            show_data(overview, query.output, stream=True)
        else:
            show(console, Group(render(overview, canvas_of(console, sweeps=query.sweeps)), text("")))


async def _readings(connection: Connection, query: Query) -> AsyncIterator[tuple[Overview, str]]:
    """Each comes with a warning if it is an old one. Only the first reading has to succeed."""
    overview = None
    while True:
        began, trouble = time.monotonic(), ""
        try:
            overview = await query.read(connection)
        except ApiError as error:
            if overview is None or error.refused:
                raise
            trouble = f"Out of date, and trying again: {error}"
        took = 0 if trouble else time.monotonic() - began
        yield overview, trouble
        # A large cluster is read less often.
        await asyncio.sleep(max(_EVERY_SECONDS, took * _REST_PER_SECOND_OF_READING))

"""The verbs of `flexkeeper sandbox` that stage trouble in a running one."""

import re
from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from admission.api.text import plain, quoted
from admission.cli.options import Context, Kubeconfig, Namespace
from admission.errors import InputError

if TYPE_CHECKING:
    from admission.sandbox.trouble.kinds import Nodes, Trouble

_Target = Annotated[str, typer.Argument(metavar="KIND/NAME", help="job/NAME, jobset/NAME or node/NAME.")]
_Pool = Annotated[str | None, typer.Option(help="A node pool. Default: all of them.")]
_In = Annotated[
    int, typer.Option("--in", min=0, max=90 * 86400, metavar="SECONDS", help="Real seconds from now.")
]


class Signal(StrEnum):
    XID = "xid"
    FEWER_GPUS = "fewer-gpus"
    NONE = "none"


def stock_out(pool: _Pool = None, kubeconfig: Kubeconfig = None, context: Context = None) -> None:
    """Have Google run out of capacity, so that requests stay queued."""
    from admission.sandbox.trouble.kinds import Stock

    _stage(lambda _: Stock(out=True, pool=pool), kubeconfig, context)


def restock(pool: _Pool = None, kubeconfig: Kubeconfig = None, context: Context = None) -> None:
    """End a stock-out."""
    from admission.sandbox.trouble.kinds import Stock

    _stage(lambda _: Stock(out=False, pool=pool), kubeconfig, context)


def lose_node(
    target: _Target,
    not_ready: Annotated[
        bool, typer.Option("--not-ready", help="Leave the node in the cluster, but not answering.")
    ] = False,
    namespace: Namespace = None,
    kubeconfig: Kubeconfig = None,
    context: Context = None,
) -> None:
    """Take one of a job's nodes away without notice."""
    from admission.sandbox.trouble.kinds import Loss

    _stage(lambda here: Loss(_nodes(target, here), not_ready), kubeconfig, context, namespace)


def sick_node(
    target: _Target,
    signal: Annotated[Signal, typer.Option(help="What the Node shows of it.")] = Signal.XID,
    namespace: Namespace = None,
    kubeconfig: Kubeconfig = None,
    context: Context = None,
) -> None:
    """Have pods crash on one of a job's nodes, which stays Ready."""
    from admission.sandbox.trouble.kinds import SickNode

    _stage(lambda here: SickNode(_nodes(target, here), signal.value), kubeconfig, context, namespace)


def bug(
    target: Annotated[str, typer.Argument(metavar="KIND/NAME", help="job/NAME or jobset/NAME.")],
    fix: Annotated[bool, typer.Option("--fix", help="End the crashes.")] = False,
    namespace: Namespace = None,
    kubeconfig: Kubeconfig = None,
    context: Context = None,
) -> None:
    """Have a job crash after each start, whatever its nodes."""
    from admission.sandbox.trouble.kinds import Bug

    _stage(lambda here: Bug(_nodes(target, here), present=not fix), kubeconfig, context, namespace)


def maintenance(
    target: _Target,
    seconds: _In = 60,
    withdraw: Annotated[bool, typer.Option("--withdraw", help="Call the maintenance off.")] = False,
    namespace: Namespace = None,
    kubeconfig: Kubeconfig = None,
    context: Context = None,
) -> None:
    """Schedule or move maintenance, which stops one of a job's nodes."""
    from admission.sandbox.trouble.kinds import Maintenance

    when = None if withdraw else seconds
    _stage(lambda here: Maintenance(_nodes(target, here), when), kubeconfig, context, namespace)


def end_nodes(
    target: _Target,
    seconds: _In = 60,
    namespace: Namespace = None,
    kubeconfig: Kubeconfig = None,
    context: Context = None,
) -> None:
    """Bring the end of all of a job's nodes forward."""
    from admission.sandbox.trouble.kinds import EarlyEnd

    _stage(lambda here: EarlyEnd(_nodes(target, here), seconds), kubeconfig, context, namespace)


VERBS: tuple[Callable[..., Any], ...] = (
    stock_out,
    restock,
    lose_node,
    sick_node,
    bug,
    maintenance,
    end_nodes,
)


def _nodes(target: str, namespace: str) -> "Nodes":
    from admission.sandbox.trouble.kinds import Nodes

    # `kubectl get -o name` prints job.batch/train.
    match: Any = re.fullmatch(r"(job|jobset|node)s?(?:\.[a-z0-9.-]+)?/([a-z0-9.-]{1,253})", target.lower())
    if not match:
        raise InputError(f"{quoted(target)} names no job or node. Give job/NAME, jobset/NAME or node/NAME.")
    return Nodes(match[1], match[2], namespace)


def _stage(
    trouble_in: Callable[[str], "Trouble"],
    kubeconfig: Path | None,
    context: str | None,
    namespace: str | None = None,
) -> None:
    """`trouble_in` takes the namespace, which the kubeconfig may supply."""
    import asyncio

    from admission.cli.cluster import open_cluster
    from admission.sandbox.trouble.mailbox import send

    async def ask() -> str:
        async with open_cluster(kubeconfig, context, namespace) as connection:
            return await send(connection.client, trouble_in(connection.namespace))

    typer.echo(plain(asyncio.run(ask())))

"""Options that several commands share, spelt as kubectl spells them."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    YAML = "yaml"


Kubeconfig = Annotated[
    Path | None, typer.Option(help="Default: $KUBECONFIG, the pod's ServiceAccount, then ~/.kube/config.")
]
Context = Annotated[str | None, typer.Option(help="The kubeconfig context to use.")]
Worker = Annotated[
    list[str] | None,
    typer.Option(
        metavar="NAME=CONTEXT",
        envvar="FLEXKEEPER_WORKERS",
        help="Your context for a MultiKueue worker, if it is not named after it. Repeat it for each.",
    ),
]
Namespace = Annotated[
    str | None, typer.Option("--namespace", "-n", help="Default: the context's namespace, else default.")
]
AllNamespaces = Annotated[bool, typer.Option("--all-namespaces", "-A", help="Show every namespace.")]
Output = Annotated[Format, typer.Option("--output", "-o", help="Text for people, JSON or YAML for programs.")]
ControllerNamespace = Annotated[
    str,
    typer.Option(
        envvar="FLEXKEEPER_NAMESPACE",
        help="Where flexkeeper is installed, for its Lease and its history of waits.",
    ),
]
Job = Annotated[
    list[str],
    typer.Argument(
        metavar="KIND/NAME", help="job/NAME, jobset/NAME, pod/NAME, workload/NAME or another kind."
    ),
]
DryRun = Annotated[
    bool, typer.Option("--dry-run", help="Say what would happen, check your rights, and change nothing.")
]

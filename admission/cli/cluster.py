"""Reaching the cluster as kubectl would, and reading it with whatever rights the caller has."""

import os
import re
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path
from typing import Any, TypeVar

from kubernetes_asyncio.config.kube_config import KubeConfigLoader, KubeConfigMerger

from admission.api import names
from admission.api.text import plain, quoted
from admission.controller.prerequisites import unreachable
from admission.errors import InputError, UserError
from admission.kube.client import ApiError, KubeClient, connect

T = TypeVar("T")

_POD_NAMESPACE = Path("/var/run/secrets/kubernetes.io/serviceaccount/namespace")


@dataclass(frozen=True)
class Connection:
    client: KubeClient
    namespace: str
    cluster: str
    """Its name in the kubeconfig."""
    controller_namespace: str = names.DEFAULT_NAMESPACE


@asynccontextmanager
async def open_cluster(
    kubeconfig: Path | None,
    context: str | None,
    namespace: str | None = None,
    controller_namespace: str = names.DEFAULT_NAMESPACE,
) -> AsyncIterator[Connection]:
    for name in (namespace or "default", controller_namespace):
        if not re.fullmatch(r"[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?", name):
            raise InputError(f"{quoted(name)} is not a namespace's name. Use lower case, digits and dashes.")
    async with connect(kubeconfig, context=context, user_agent="flexkeeper-cli") as client:
        chosen = _context_of(kubeconfig, context)
        try:
            yield Connection(
                client,
                namespace or chosen.get("namespace") or "default",
                chosen.get("cluster", ""),
                controller_namespace,
            )
        except ApiError as error:
            raise explained(error) from error


def explained(error: ApiError) -> UserError:
    if error.status == HTTPStatus.FORBIDDEN:
        return UserError(
            f"{plain(str(error))}. Choose your namespace with -n, or ask an admin for the view role "
            "and Kueue's batch-user role in it."
        )
    if error.not_found:
        return UserError("the cluster lacks flexkeeper's or Kueue's CRDs. To see which: flexkeeper doctor")
    return unreachable(error)


async def if_permitted(call: Awaitable[T]) -> T | None:
    """None if the caller may not ask."""
    try:
        return await call
    except ApiError as error:
        if error.status == HTTPStatus.FORBIDDEN:
            return None
        raise


async def if_available(call: Awaitable[T]) -> T | None:
    """None if the caller may not ask, or there is no such thing."""
    try:
        return await if_permitted(call)
    except ApiError as error:
        if error.not_found:
            return None
        raise


def contexts_in(kubeconfig: Path | None) -> list[str]:
    config = _merged(kubeconfig)
    return [each["name"] for each in config["contexts"]] if config else []


def _context_of(kubeconfig: Path | None, name: str | None) -> dict[str, str]:
    if (config := _merged(kubeconfig)) is None:
        return {"namespace": _POD_NAMESPACE.read_text().strip()} if _POD_NAMESPACE.is_file() else {}
    loader = KubeConfigLoader(config, name)
    return dict(loader.current_context["context"]) if loader.current_context else {}


def _merged(kubeconfig: Path | None) -> Any:
    """None in a pod that has only its ServiceAccount."""
    files = str(kubeconfig) if kubeconfig else os.environ.get("KUBECONFIG", "")
    if not files and "KUBERNETES_SERVICE_HOST" in os.environ:
        return None
    return KubeConfigMerger(files or "~/.kube/config").config

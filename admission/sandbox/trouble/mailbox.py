"""How trouble reaches the simulator: through a ConfigMap that exists while a sandbox runs.

The sandbox's kubeconfig is then all that a user needs, and any other cluster is left untouched.
"""

import uuid
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

from pydantic import TypeAdapter

from admission.kube.client import ApiError, Json, KubeClient
from admission.kube.informer import Informer
from admission.kube.resources import Resource
from admission.kube.workqueue import WorkQueue
from admission.sandbox.errors import SandboxError
from admission.sandbox.gke import GkeSimulator, wire
from admission.sandbox.processes import concurrently, eventually
from admission.sandbox.trouble.kinds import Trouble

_CONFIG_MAPS = Resource("v1", "ConfigMap", "configmaps")
_NAMESPACE, _NAME = "kube-system", "flexkeeper-sandbox"
_LABEL = "sandbox.flexkeeper.dev/mailbox"
# The data's keys are an id with one of these suffixes.
_ASKED, _DONE, _REFUSED = ".asked", ".done", ".refused"
_PATIENCE_SECONDS = 20
_TROUBLE: TypeAdapter[Trouble] = TypeAdapter(Trouble)


async def send(client: KubeClient, trouble: Trouble) -> str:
    """Has the sandbox stage the trouble, and returns its answer."""
    if not await client.find(_CONFIG_MAPS, _NAME, _NAMESPACE):
        raise SandboxError(
            "this cluster is not a running sandbox. Start `flexkeeper sandbox`, "
            "and export the KUBECONFIG that it prints."
        )
    key, data = uuid.uuid4().hex, {}

    async def answered() -> bool:
        data.update((await client.get(_CONFIG_MAPS, _NAME, _NAMESPACE)).get("data", {}))
        return key + _DONE in data or key + _REFUSED in data

    await _write(client, {key + _ASKED: _TROUBLE.dump_json(trouble).decode()})
    try:
        if not await eventually(answered, _PATIENCE_SECONDS):
            raise SandboxError("the sandbox does not answer. Check that `flexkeeper sandbox` still runs.")
    finally:
        await _write(client, dict.fromkeys(key + suffix for suffix in (_ASKED, _DONE, _REFUSED)))
    if key + _REFUSED in data:
        raise SandboxError(data[key + _REFUSED])
    return str(data[key + _DONE])


@asynccontextmanager
async def open_mailbox(client: KubeClient, gke: GkeSimulator) -> AsyncIterator[Callable[[], Awaitable[None]]]:
    """Yields a function that answers for ever."""
    mailbox: Informer[Json] = Informer(client, _CONFIG_MAPS, dict, namespace=_NAMESPACE, labels=_LABEL)
    work: WorkQueue[str] = WorkQueue("trouble")
    # Kept, so that an answer that could not be written does not lose a second node.
    answers: dict[str, Json] = {}

    def changed(_: Json | None, new: Json | None) -> None:
        for key in (new or {}).get("data", {}):
            if key.endswith(_ASKED):
                work.add(key.removesuffix(_ASKED))

    async def answer(key: str) -> None:
        if asked := (mailbox.get(_NAME, _NAMESPACE) or {}).get("data", {}).get(key + _ASKED):
            if key not in answers:
                try:
                    answers[key] = {key + _DONE: await _TROUBLE.validate_json(asked).stage(gke, client)}
                except (SandboxError, ValueError) as error:
                    answers[key] = {key + _REFUSED: str(error)}
            mailbox.absorb(await _write(client, {key + _ASKED: None, **answers[key]}))

    mailbox.on_change(changed)
    metadata = {"name": _NAME, "namespace": _NAMESPACE, "labels": {_LABEL: "true"}}
    await client.apply(_CONFIG_MAPS, {"metadata": metadata}, manager=wire.FIELD_MANAGER)
    try:
        yield lambda: concurrently(mailbox.run(), work.run(answer))
    finally:
        # The cluster may have gone first.
        with suppress(ApiError):
            await client.delete(_CONFIG_MAPS, _NAME, _NAMESPACE)


async def _write(client: KubeClient, data: Json) -> Json:
    return await client.patch(_CONFIG_MAPS, _NAME, {"data": data}, _NAMESPACE)

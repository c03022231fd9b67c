"""`--policy FILE`, as far as it can be replayed, and `--spare-nodes`, which it caps."""

from pathlib import Path
from typing import Literal

from admission.api.names import SPARE_NODES_ANNOTATION, SourceName
from admission.api.policy import PolicySpec
from admission.api.text import quoted
from admission.cli.common.manifests.policy import read_policy
from admission.demand.errors import RejectedError
from admission.demand.settings import read_settings
from admission.errors import InputError

# These depend on the real job's resources and labels, and do not change when anything happens.
_NOT_REPLAYED = ("managed_resources", "ignored_resources", "pod_set_updates")


def read_replay_policy(path: Path | None) -> PolicySpec:
    policy, default = read_policy(path), PolicySpec()
    if (policy.source, policy.provisioning_class_name) != (
        SourceName.QUEUED,
        default.provisioning_class_name,
    ):
        raise InputError(
            f"{path}: only the source Queued with the class {default.provisioning_class_name} can be replayed. "
            "Leave out source and provisioningClassName."
        )
    return policy.model_copy(update={name: getattr(default, name) for name in _NOT_REPLAYED})


def read_spares(value: str, policy: PolicySpec) -> int | Literal["auto"]:
    try:
        settings = read_settings({SPARE_NODES_ANNOTATION: value}, policy)
    except RejectedError as error:
        raise InputError(
            f"--spare-nodes is {quoted(value)}. Give auto, or a whole number from 0 to "
            f"{policy.repair.max_spare_nodes}. For more, give a --policy with a higher repair.maxSpareNodes."
        ) from error
    return "auto" if settings.auto_spares else settings.spare_nodes

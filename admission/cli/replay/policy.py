"""`--policy FILE`, as far as it can be replayed."""

from pathlib import Path

from admission.api.names import SourceName
from admission.api.policy import PolicySpec
from admission.cli.common.manifests.policy import read_policy
from admission.demand.settings import policy_problem
from admission.errors import UserError

# These depend on the real job's resources and labels, and do not change when anything happens.
_NOT_REPLAYED = ("managed_resources", "ignored_resources", "pod_set_updates")


def read_replay_policy(path: Path | None, spare_nodes: int) -> PolicySpec:
    # A misspelt field would otherwise give the figures of the default.
    policy, default = read_policy(path, refuse_unknown_fields=True), PolicySpec()
    if (policy.source, policy.provisioning_class_name) != (
        SourceName.QUEUED,
        default.provisioning_class_name,
    ):
        raise UserError(
            f"{path}: only the source Queued with the class {default.provisioning_class_name} can be replayed. "
            "Leave out source and provisioningClassName."
        )
    if problem := policy_problem(policy):
        raise UserError(f"{path}: the CapacityPolicy's {problem}.")
    if spare_nodes > policy.repair.max_spare_nodes:
        raise UserError(
            f"--spare-nodes is {spare_nodes}, and the policy allows {policy.repair.max_spare_nodes}. "
            "Give a --policy with a higher repair.maxSpareNodes."
        )
    return policy.model_copy(update={name: getattr(default, name) for name in _NOT_REPLAYED})

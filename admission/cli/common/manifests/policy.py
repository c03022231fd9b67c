"""`--policy FILE`: one CapacityPolicy, with no field that would be ignored."""

from collections.abc import Iterator
from pathlib import Path

from admission.api.names import GROUP
from admission.api.policy import PolicySpec
from admission.api.text import listed, quoted
from admission.cli.common.manifests.documents import Mapping, line_of
from admission.cli.common.manifests.files import UnreadableError
from admission.cli.common.manifests.manifests import Manifest, read_manifests
from admission.cli.common.manifests.schema import unknown_fields
from admission.demand.settings import policy_problem
from admission.errors import InputError


def read_policy(path: Path | None) -> PolicySpec:
    if path is None:
        return PolicySpec()
    try:
        manifests = read_manifests(path)
        policies = [manifest for manifest in manifests if manifest.is_a(GROUP, "CapacityPolicy")]
        if not policies:
            found = listed(
                [f"{quoted(each.kind)} in API group {quoted(each.group or '')}" for each in manifests], 3
            )
            raise UnreadableError(
                f"It has no CapacityPolicy in API group {GROUP}, but {found or 'nothing'}. Check kind and apiVersion."
            )
        if len(policies) > 1:
            raise UnreadableError(
                f"It has {len(policies)} CapacityPolicy objects. Give --policy a file with one."
            )
        return _spec_of(policies[0])
    except UnreadableError as error:
        raise InputError(f"{path}{f':{error.line}' if error.line else ''}: {error}") from error


def _spec_of(manifest: Manifest) -> PolicySpec:
    for unknown in unknown_fields(manifest):
        raise UnreadableError(f"{unknown.message} {unknown.fix}", line_of(manifest.body, unknown.path))
    for key, line in _repeated(manifest.body):
        raise UnreadableError(f"{quoted(key)} is given twice. Merge the two.", line)
    try:
        spec = PolicySpec.read(manifest.get("spec") or {})
    except ValueError as error:
        raise UnreadableError(f"The CapacityPolicy's spec is invalid: {error}. Correct it.") from error
    if problem := policy_problem(spec):
        raise UnreadableError(f"The CapacityPolicy's {problem}.")
    return spec


def _repeated(value: object) -> Iterator[tuple[str, int]]:
    if isinstance(value, Mapping):
        yield from ((key, value.lines[key]) for key in value.repeated)
        value = list(value.values())
    for child in value if isinstance(value, list) else ():
        yield from _repeated(child)

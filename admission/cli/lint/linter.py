"""Reads every file, then checks each object, since a job can depend on a ComputeClass or a queue in another."""

import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from admission import preflight
from admission.accelerators.catalogue import Catalogue
from admission.api.names import SourceName
from admission.api.policy import PolicySpec
from admission.api.text import quoted
from admission.cli.common.manifests.documents import line_of
from admission.cli.common.manifests.files import EmptyError, UnreadableError, files_under
from admission.cli.common.manifests.manifests import Manifest, file_name, read_manifests
from admission.cli.lint import spelling
from admission.cli.lint.cluster_objects import CHECKERS, read_policy
from admission.cli.lint.fields import InvalidFieldError
from admission.cli.lint.inputs import Inputs
from admission.cli.lint.kinds.registry import KINDS, kind_of
from admission.cli.lint.report import Checked, LocatedFinding, Report, Unreadable
from admission.cli.lint.subjects import job_subject, request_subject
from admission.demand.slices import catalogue_of
from admission.preflight import Finding, Severity
from admission.preflight.findings import field_name

RULES = preflight.RULES | {"Manifest": spelling.RULES}
RULE_IDS = frozenset(rule.id for rules in RULES.values() for rule in rules)

_REQUEST = ("autoscaling.x-k8s.io", "ProvisioningRequest")
_READ = (*KINDS, *CHECKERS, _REQUEST)


class Linter:
    def __init__(
        self,
        catalogue: Catalogue,
        policy: PolicySpec | None,
        source: SourceName | None,
        disabled: Collection[str],
    ) -> None:
        self._catalogue, self._policy, self._source, self._disabled = catalogue, policy, source, disabled
        self._report = Report()
        self._inputs = Inputs(catalogue)
        self._findings: dict[tuple[str, int, str, str], LocatedFinding] = {}

    def sound_policies(self) -> dict[str, PolicySpec]:
        """After `lint`, the CapacityPolicies among the inputs that have no error, by name."""
        faulty = {(f.file, f.object) for f in self._report.findings if f.severity == Severity.ERROR}
        return {
            each.name: spec
            for each in self._inputs.every("CapacityPolicy")
            if (each.file, each.title) not in faulty and (spec := self._inputs.read(each, read_policy))
        }

    def lint(self, paths: Iterable[Path]) -> Report:
        manifests = [manifest for manifest in self._read(paths) if self._prepare(manifest)]
        for manifest in manifests:
            checked = Checked(file=manifest.file, object=manifest.title)
            self._report.checked.append(checked)
            try:
                checked.source = self._check(manifest)
            except InvalidFieldError as error:
                self._add(manifest, [spelling.INVALID.finding(error.path, str(error), error.fix)])
        self._report.findings = sorted(self._findings.values(), key=lambda f: (f.file, f.line, f.id))
        return self._report

    def _read(self, paths: Iterable[Path]) -> list[Manifest]:
        named: dict[Path, bool] = {}
        for path in paths:
            with self._reading(file_name(path)):
                named |= {file: file == path for file in files_under(path)}
        manifests = []
        for file, by_name in named.items():
            with self._reading(file_name(file)):
                found = read_manifests(file, named=by_name)
                if by_name and not found:
                    self._report.empty.append(file_name(file))
                manifests += found
        return manifests

    @contextmanager
    def _reading(self, file: str) -> Iterator[None]:
        try:
            yield
        except UnreadableError as error:
            self._report.unreadable.append(Unreadable(file=file, line=error.line, message=str(error)))
            if isinstance(error, EmptyError):
                self._report.empty.append(file)

    def _prepare(self, manifest: Manifest) -> bool:
        """Whether the object can be checked. Notes those that others refer to."""
        if not any(manifest.is_a(*kind) for kind in _READ):
            self._report.skipped[manifest.kind] = self._report.skipped.get(manifest.kind, 0) + 1
            if manifest.kind == "Namespace":
                self._inputs.add(manifest)
            with self._reading(manifest.file):
                _refuse_misspelt_kind(manifest)
            return False
        with self._reading(manifest.file):
            self._add(manifest, spelling.check_and_mend(manifest))
            self._inputs.add(manifest)
            return True
        return False

    def _check(self, manifest: Manifest) -> SourceName | None:
        for key, checker in CHECKERS.items():
            if manifest.is_a(*key):
                source, findings = checker(manifest, self._inputs)
                self._add(manifest, findings)
                return source
        if kind := kind_of(manifest):
            subject, templates = job_subject(manifest, kind, self._inputs, self._source, self._policy), None
        else:
            subject, templates = request_subject(manifest, self._inputs)
        # The policy may be that of the job's queue, which can know more TPUs and turn rules off.
        catalogue = self._catalogue if self._policy else catalogue_of(subject.policy)
        self._add(
            manifest, preflight.check(subject, catalogue, subject.policy.preflight.disabled_rules), templates
        )
        return subject.source

    def _add(
        self, manifest: Manifest, findings: Iterable[Finding], templates: Mapping[str, Manifest] | None = None
    ) -> None:
        for finding in findings:
            if finding.id in self._disabled:
                continue
            owner, path = manifest, finding.path
            if templates and path and str(path[0]) in templates:
                owner, path = templates[str(path[0])], path[1:]
            located = LocatedFinding(
                id=finding.id,
                severity=finding.severity,
                file=owner.file,
                line=line_of(owner.body, path),
                object=owner.title,
                field=field_name(path),
                message=finding.message,
                fix=finding.fix,
            )
            # A PodTemplate is checked by itself, and again with each request for it.
            self._findings[owner.file, id(owner), located.field, str(finding)] = located


def _refuse_misspelt_kind(manifest: Manifest) -> None:
    """Skipping `kind: jobset` as some other kind would pass a job that was never checked."""
    letters = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", manifest.kind[:64]))).lower()
    for group, kind in _READ:
        if letters == kind.lower() and manifest.group in (group, None):
            message = f"There is no kind {quoted(manifest.kind)}. Write {kind}."
            raise UnreadableError(message, line_of(manifest.body, ("kind",)))

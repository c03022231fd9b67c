"""What `lint` found, and how it is shown."""

from rich.console import Console
from rich.text import Text

from admission.api.base import Model
from admission.api.text import counted, listed
from admission.cli.lint.preview.report import Preview, lines_of
from admission.cli.terminal import text
from admission.preflight import Severity

EXIT_ERRORS = 1
EXIT_UNREADABLE = 2


class LocatedFinding(Model):
    id: str
    severity: Severity
    file: str
    line: int
    object: str
    field: str
    message: str
    fix: str


class Unreadable(Model):
    file: str
    line: int | None = None
    message: str


class Checked(Model):
    file: str
    object: str
    source: str | None = None
    """Absent if the flex-start rules were not applied."""


class Report(Model):
    findings: list[LocatedFinding] = []
    unreadable: list[Unreadable] = []
    empty: list[str] = []
    """Files that were named, but hold no object. All but an empty list are also unreadable."""
    checked: list[Checked] = []
    skipped: dict[str, int] = {}
    """Objects that no rule is about, by kind."""
    previews: list[Preview] | None = None
    """With --live, one for each CapacityPolicy that has no error."""

    @property
    def errors(self) -> int:
        return sum(finding.severity == Severity.ERROR for finding in self.findings)

    @property
    def exit_code(self) -> int:
        harms = any(preview.harms for preview in self.previews or ())
        return EXIT_UNREADABLE if self.unreadable else EXIT_ERRORS if self.errors or harms else 0


def show_report(report: Report, console: Console) -> None:
    def line(*parts: Text | str) -> None:
        console.print(Text.assemble(*parts), soft_wrap=True)

    for found in report.findings:
        severity = text(found.severity, "bold red" if found.severity == Severity.ERROR else "bold yellow")
        line(text(f"{found.file}:{found.line}: ", "bold"), severity, text(f": {found.message} [{found.id}]"))
        line(text(f"  at:  {found.object} {found.field}", "dim"))
        line(text(f"  fix: {found.fix}"))
    for problem in report.unreadable:
        where = f"{problem.file}:{problem.line}" if problem.line else problem.file
        line(text(f"{where}: ", "bold"), text("unreadable", "bold red"), text(f": {problem.message}"))
    if report.findings or report.unreadable:
        line()
    line(text(_summary(report)))
    for preview in report.previews or ():
        for each in (Text(), *lines_of(preview)):
            line(each)


def _summary(report: Report) -> str:
    on_flex_start = sum(checked.source is not None for checked in report.checked)
    counts = [counted(report.errors, "error"), counted(len(report.findings) - report.errors, "warning")]
    if report.unreadable:
        counts.append(f"{len(report.unreadable)} unreadable")
    summary = f"Checked {counted(len(report.checked), 'object')}, {on_flex_start} for flex-start: {', '.join(counts)}."
    for title, items in (("Skipped", sorted(report.skipped)), ("Empty", report.empty)):
        summary += f" {title}: {listed(items)}." if items else ""
    return summary

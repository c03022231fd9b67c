"""docs/reference/runbook.md."""

from hack.generate.markdown import page
from hack.generate.monitoring.alerts import ALERTS


def runbook() -> str:
    parts = [
        "[Operate](../admin/operate.md) says how to install these alerts. For one that names a job, begin with "
        "`flexkeeper explain -n NAMESPACE KIND/NAME`. The controller's logs are in "
        "`kubectl -n flexkeeper-system logs -l app.kubernetes.io/name=flexkeeper`."
    ]
    for alert in ALERTS:
        parts += [
            f"## {alert.name}",
            f"{alert.summary} It fires as `{alert.severity}` when this has held for {alert.minutes} minutes:",
            f"```promql\n{alert.expression}\n```",
            "\n".join(f"- {step}" for step in alert.first_steps),
        ]
    return page("Alerts", *parts)

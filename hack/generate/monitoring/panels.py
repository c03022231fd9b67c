"""The few kinds of panel that the dashboards are made of."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from grafana_foundation_sdk.builders import common, dashboard, prometheus, stat, table, timeseries
from grafana_foundation_sdk.cog.builder import Builder
from grafana_foundation_sdk.cog.encoder import JSONEncoder
from grafana_foundation_sdk.models import common as options
from grafana_foundation_sdk.models import dashboard as models
from grafana_foundation_sdk.models.prometheus import PromQueryFormat

from admission.telemetry.catalogue import Definition
from hack.generate.monitoring.queries import FILTERS, HOUR

Panel = Builder[models.Panel]
Steps = Sequence[tuple[float | None, str]]

NEUTRAL: Steps = ((None, "text"),)
WARN_IF_ANY: Steps = ((None, "green"), (1, "orange"))
BAD_IF_ANY: Steps = ((None, "green"), (1, "red"))
TIME_LEFT: Steps = ((None, "red"), (HOUR, "orange"), (12 * HOUR, "green"))
TIME_WAITED: Steps = ((None, "green"), (HOUR, "orange"), (24 * HOUR, "red"))
JOB_COLUMNS = {
    "job_namespace": "Namespace",
    "job_kind": "Kind",
    "job_name": "Job",
    "accelerator": "Accelerator",
}

_SOURCE = options.DataSourceRef(type_val="prometheus", uid="${datasource}")
_GRID_WIDTH = 24
_COUNT = "locale"  # Grafana's "short" would show 1,499 as 1 K.


def figure(
    title: str,
    about: str,
    query: str,
    unit: str = _COUNT,
    steps: Steps = NEUTRAL,
    *,
    words: Sequence[str] = (),
    absent: str = "",
) -> stat.Panel:
    """One number, as of now. `words` stand for 0, 1 and so on, and `absent` for no value."""
    panel = (
        stat.Panel()
        .title(title)
        .datasource(_SOURCE)
        .description(about)
        .height(4)
        .unit(unit)
        .thresholds(_thresholds(steps))
        .graph_mode(options.BigValueGraphMode.NONE)
        .reduce_options(common.ReduceDataOptions().calcs(["lastNotNull"]))
        .with_target(_query(query, 0).instant())
    )
    if unit == _COUNT:
        panel.decimals(0)
    if words:
        texts = {str(value): models.ValueMappingResult(text=word) for value, word in enumerate(words)}
        panel.mappings([models.ValueMap(options=texts)])
    if absent:
        # Otherwise no value takes the colour of the lowest step.
        uncoloured = models.ValueMappingResult(text=absent, color="text")
        null = models.DashboardSpecialValueMapOptions(models.SpecialValueMatch.NULL, uncoloured)
        panel.no_value(absent).mappings([models.SpecialValueMap(null)])
    return panel


def graph(
    title: str, about: str, queries: Mapping[str, str], unit: str = _COUNT, *, stacked: Sequence[str] = ()
) -> timeseries.Panel:
    """`queries` are by legend. Those whose legends are `stacked` are areas, and the rest are lines."""
    panel = (
        timeseries.Panel()
        .datasource(_SOURCE)
        .title(title)
        .description(about)
        .height(8)
        .unit(unit)
        .min(0)
        .show_points(options.VisibilityMode.NEVER)
        .legend(common.VizLegendOptions().show_legend(True).placement(options.LegendPlacement.BOTTOM))
        .tooltip(common.VizTooltipOptions().mode(options.TooltipDisplayMode.MULTI))
    )
    # Counters start at 0 for every known reason, and the legend is for those that occurred.
    all_zero = models.MatcherConfig(
        id_val="byValue", options={"reducer": "allIsZero", "op": "gte", "value": 0}
    )
    panel.with_override(
        all_zero, _properties({"custom.hideFrom": {"legend": True, "tooltip": True, "viz": False}})
    )
    for index, (legend, query) in enumerate(queries.items()):
        panel.with_target(_query(query, index).legend_format(legend).range())
        if legend in stacked:
            area = {"custom.stacking": {"mode": "normal", "group": "A"}, "custom.fillOpacity": 35}
            panel.override_by_query(_reference(index), _properties(area))
    return panel


def listing(
    title: str,
    about: str,
    query: str,
    columns: Mapping[str, str],
    unit: str = _COUNT,
    steps: Steps = NEUTRAL,
    *,
    largest_first: bool = True,
) -> table.Panel:
    """`columns` gives the heading of each label, in order, and last of `Value`."""
    layout = {
        "excludeByName": {"Time": True},
        "indexByName": {label: index for index, label in enumerate([*columns, "cluster"])},
        "renameByName": {**columns, "cluster": "Cluster"},
    }
    value = {"unit": unit, "custom.cellOptions": {"type": "color-text"}}
    return (
        table.Panel()
        .datasource(_SOURCE)
        .title(title)
        .description(about)
        .height(8)
        .no_value("None")
        .thresholds(_thresholds(steps))
        .with_target(_query(query, 0).format(PromQueryFormat.TABLE).instant())
        .with_transformation(models.DataTransformerConfig(id_val="organize", options=layout))
        .sort_by([common.TableSortByFieldState().display_name(columns["Value"]).desc(largest_first)])
        .override_by_name(columns["Value"], _properties(value | ({"decimals": 0} if unit == _COUNT else {})))
    )


def board(uid: str, title: str, about: str, since: str, rows: Mapping[str, Sequence[Sequence[Panel]]]) -> str:
    """The JSON of a dashboard. Each row is lines of panels, which share the width equally."""
    link = (
        dashboard.DashboardLink("flexkeeper").type(models.DashboardLinkType.DASHBOARDS).tags(["flexkeeper"])
    )
    built = (
        dashboard.Dashboard(f"flexkeeper / {title}")
        .uid(f"flexkeeper-{uid}")
        .description(about)
        .tags(["flexkeeper"])
        .time(f"now-{since}", "now")
        .refresh("1m")
        .tooltip(models.DashboardCursorSync.CROSSHAIR)
        .link(link.include_vars(True))
        .with_variable(dashboard.DatasourceVariable("datasource").label("Data source").type("prometheus"))
    )
    number = 0
    for heading, lines in rows.items():
        built.with_row(dashboard.Row(heading).id(number := number + 1))
        for line in lines:
            for panel in line:
                model = panel.build()
                assert model.grid_pos is not None
                model.id_val = number = number + 1
                model.grid_pos.w = _GRID_WIDTH // len(line)
                built.with_panel(panel)
    encoder = JSONEncoder(sort_keys=True)
    panels = encoder.encode(built.build().panels)
    for label, (name, source) in FILTERS.items():
        if f"${label}" in panels:
            built.with_variable(_filter(label, name, source))
    document = json.loads(encoder.encode(built.build()))
    del document["links"][0]["placement"]  # The SDK's only value for it hides the links in a menu.
    return json.dumps(document, indent=2) + "\n"


def _filter(label: str, name: str, source: Definition) -> dashboard.QueryVariable:
    within = "" if label == "cluster" else '{cluster=~"$cluster"}'
    return (
        dashboard.QueryVariable(label)
        .label(name)
        .datasource(_SOURCE)
        .query(f"label_values({source.name}{within}, {label})")
        .refresh(models.VariableRefresh.ON_TIME_RANGE_CHANGED)
        .sort(models.VariableSort.ALPHABETICAL_ASC)
        .multi(True)
        .include_all(True)
        .all_value(".*")  # Which also matches where there is no such label.
        .current(models.VariableOption(text="All", value="$__all"))
    )


def _query(expression: str, index: int) -> prometheus.Dataquery:
    return prometheus.Dataquery().datasource(_SOURCE).ref_id(_reference(index)).expr(expression)


def _reference(index: int) -> str:
    return chr(ord("A") + index)


def _thresholds(steps: Steps) -> dashboard.ThresholdsConfig:
    levels = [models.Threshold(value=value, color=color) for value, color in steps]
    return dashboard.ThresholdsConfig().mode(models.ThresholdsMode.ABSOLUTE).steps(levels)


def _properties(values: Mapping[str, Any]) -> list[models.DynamicConfigValue]:
    return [models.DynamicConfigValue(id_val=name, value=value) for name, value in values.items()]

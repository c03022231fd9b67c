"""Draws the timeline of a replay as SVG: `flexkeeper replay ... -o json | python -m hack.timeline`."""

import sys
from collections.abc import Iterator

from admission.cli.replay.report import Report, Run
from admission.simulation.agenda import DAY
from admission.simulation.timeline import Activity

_LEFT, _BAR, _RIGHT, _TOP, _ROW = 170, 672, 70, 44, 34
_TRAINING, _STOPPED, _RESTARTING, _INK = "#9fd3b4", "#c62f2f", "#1d4f8c", "#24292f"
_COLOURS = {Activity.STOPPED: _STOPPED, Activity.LOST: _STOPPED, Activity.RESTARTING: _RESTARTING}


def draw(report: Report) -> str:
    width, bottom = _LEFT + _BAR + _RIGHT, _TOP + _ROW * len(report.outcomes())
    days = report.settings.days
    scale = _BAR / (days * DAY)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {bottom + 44}" '
        f'font-family="sans-serif" font-size="13" fill="{_INK}">',
        _box(0, 0, width, bottom + 44, "#fff"),
        _text(_LEFT - 10, _TOP - 8, "Node faults", "end"),
        *(_text(_LEFT + at * scale, _TOP - 8, "&#215;", "middle") for at in report.timeline.faults),
        _text(width - 10, _TOP - 8, "Goodput", "end"),
    ]
    for row, (name, outcome) in enumerate(report.outcomes().items()):
        top = _TOP + row * _ROW
        parts.append(_text(_LEFT - 10, top + 17, name, "end"))
        parts += _bar(outcome.timeline, top, scale)
        parts.append(_text(width - 10, top + 17, f"{outcome.timeline.goodput:.1%}", "end"))
    parts += [
        _text(_LEFT + day * DAY * scale, bottom + 6, f"day {day}", "middle") for day in range(0, days + 1, 7)
    ]
    legend = {"Training": _TRAINING, "Restarting": _RESTARTING, "Stopped, or work lost": _STOPPED}
    for index, (name, colour) in enumerate(legend.items()):
        left = _LEFT + 110 * index
        parts += [_box(left, bottom + 20, 12, 12, colour), _text(left + 18, bottom + 31, name)]
    return "\n".join([*parts, "</svg>"])


def _bar(run: Run, top: int, scale: float) -> Iterator[str]:
    yield _box(_LEFT, top, _BAR, 24, _TRAINING)
    for span in run.spans:
        if colour := _COLOURS.get(span.activity):
            # To scale, a restart would be too thin to see.
            least = 0.7 if span.activity is Activity.RESTARTING else 0
            yield _box(
                _LEFT + span.start * scale, top, max(least, (span.end - span.start) * scale), 24, colour
            )


def _box(left: float, top: float, width: float, height: float, colour: str) -> str:
    return f'<rect x="{left:.2f}" y="{top}" width="{width:.2f}" height="{height}" fill="{colour}"/>'


def _text(left: float, baseline: float, content: str, anchor: str = "start") -> str:
    return f'<text x="{left:.1f}" y="{baseline}" text-anchor="{anchor}">{content}</text>'


if __name__ == "__main__":
    print(draw(Report.model_validate_json(sys.stdin.read())))

"""Made-up pasts for PromQL to be judged on, written in promtool's notation.

A real Prometheus is given them without staleness markers, as Google's Managed Prometheus stores them. Where
promtool is on PATH, which conda-forge's package lacks, it is given them with the markers.
"""

import re
import shutil
import subprocess
import time
from contextlib import asynccontextmanager

import pytest
import yaml
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from admission.sandbox.processes import eventually
from tests.support.prometheus import RULES, Prometheus

DAY = 86400
needs_promtool = pytest.mark.skipif(not shutil.which("promtool"), reason="promtool is not on PATH")


def samples(notation):
    """`5+1x2 _x2 stale 9` is 5, 6, 7, three Nones and 9."""
    for term in notation.split():
        first, step, times = re.fullmatch(r"(_|stale|[\d.]+)([+-][\d.]+)?(?:x(\d+))?", term).groups()
        if first in ("_", "stale"):
            yield from [None] * int(times or 1)
        else:
            yield from (float(first) + n * float(step or 0) for n in range(int(times or 0) + 1))


class Past:
    """Each history has two days to itself, which is more than any query looks back."""

    def __init__(self):
        self.prometheus, self._text, self._free_from = None, "", int(time.time()) - 400 * DAY

    @classmethod
    @asynccontextmanager
    async def run(cls, folder):
        past = cls()

        async def serve(_):
            return web.Response(text=past._text)

        async with (
            RawTestServer(serve, host="127.0.0.1") as target,
            Prometheus.run(folder, [f"127.0.0.1:{target.port}"]) as past.prometheus,
        ):
            yield past

    async def load(self, histories):
        """Each is its series and the seconds between samples. Returns the time at which each begins."""
        starts = [self._free_from + 2 * DAY * n for n in range(len(histories))]
        self._free_from += 2 * DAY * len(histories)
        self._text = f"loaded {self._free_from}\n" + "".join(
            f"flexkeeper_{name} {value} {(start + n * interval) * 1000}\n"
            for start, (series, interval) in zip(starts, histories, strict=True)
            for name, notation in series.items()
            for n, value in enumerate(samples(notation))
            if value is not None
        )
        await eventually(lambda: self.prometheus.query(f"loaded == {self._free_from}"), 60)
        self._text = ""
        return starts


def promtool_test(story, series, interval, expression, expected):
    """`expected` gives, by minute, the value of an expression that has no labels."""
    return {
        "name": story,
        "interval": f"{interval}s",
        "input_series": [{"series": f"flexkeeper_{name}", "values": text} for name, text in series.items()],
        "promql_expr_test": [
            {
                "expr": expression,
                "eval_time": f"{int(minute * 60)}s",
                "exp_samples": [{"labels": "{}", "value": value}],
            }
            for minute, value in expected.items()
        ],
    }


def assert_promtool_passes(folder, tests, rules=(RULES,)):
    suite = {"rule_files": list(map(str, rules)), "evaluation_interval": "30s", "tests": tests}
    (folder / "tests.yaml").write_text(yaml.safe_dump(suite))
    done = subprocess.run(
        ["promtool", "test", "rules", folder / "tests.yaml"], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr

"""A real Prometheus on loopback, and the dashboards' queries as Grafana would send them."""

import json
import re
from contextlib import asynccontextmanager
from functools import cache
from pathlib import Path

import aiohttp
import yaml

from admission.sandbox.ports import LOOPBACK, free_port
from admission.sandbox.probes import answers_ok
from admission.sandbox.processes import Process
from admission.sandbox.programs import PROMETHEUS, ensure_programs

ROOT = Path(__file__).parents[2]
RULES = ROOT / "dashboards/alerts.rules.yaml"


@cache
def dashboards():
    paths = sorted((ROOT / "dashboards").glob("*.json"))
    return {path.stem.removeprefix("flexkeeper-"): json.loads(path.read_text()) for path in paths}


def panels_of(dashboard):
    return [panel for panel in dashboard["panels"] if panel["type"] != "row"]


@cache
def alert_rules():
    (group,) = yaml.safe_load(RULES.read_text())["groups"]
    return {rule["alert"]: rule for rule in group["rules"]}


def filled(expression, dashboard, **chosen):
    """Variables that are not chosen are All."""
    values = {each["name"]: each.get("allValue") for each in dashboard["templating"]["list"]}
    values |= {"__range": "1h", "__rate_interval": "1m"} | chosen
    return re.sub(r"\$(\w+)", lambda found: values[found[1]], expression)


def queries_of(board, title, **chosen):
    dashboard = dashboards()[board]
    (panel,) = (each for each in panels_of(dashboard) if each["title"] == title)
    return [filled(target["expr"], dashboard, **chosen) for target in panel["targets"]]


class Prometheus:
    def __init__(self, url):
        self.url = url

    @classmethod
    @asynccontextmanager
    async def run(cls, folder, targets, *, rules=None):
        """Scrapes `targets`, which are addresses, every second. Yields once each has been scraped."""
        programs = await ensure_programs(lambda _: None, PROMETHEUS)
        scrape = {"job_name": "flexkeeper", "honor_labels": True, "static_configs": [{"targets": targets}]}
        config = {"global": {"scrape_interval": "1s"}, "scrape_configs": [scrape]}
        if rules:
            (folder / "rules.yaml").write_text(yaml.safe_dump(rules))
            config["rule_files"] = ["rules.yaml"]
        (folder / "prometheus.yaml").write_text(yaml.safe_dump(config))
        address = f"{LOOPBACK}:{free_port()}"
        command = [
            programs.path("prometheus"),
            f"--config.file={folder / 'prometheus.yaml'}",
            f"--web.listen-address={address}",
            f"--storage.tsdb.path={folder / 'data'}",
            # Lets a target hand over a year of timestamped history.
            "--storage.tsdb.min-block-duration=3y",
        ]
        process = await Process.spawn("prometheus", command, folder / "prometheus.log")
        try:
            await process.until(lambda: answers_ok(f"http://{address}/-/ready"))
            prometheus = cls(f"http://{address}")
            # Targets are discovered seconds after it is ready, and a rate needs a sample to start from.
            await process.until(lambda: prometheus.has_scraped(targets))
            yield prometheus
        finally:
            await process.kill()

    async def get(self, path, **parameters):
        async with aiohttp.request("GET", f"{self.url}/api/v1/{path}", params=parameters) as reply:
            answer = await reply.json()
        assert answer["status"] == "success", (parameters, answer)
        return answer["data"]

    async def query(self, expression):
        """Pairs of labels and value."""
        result = (await self.get("query", query=expression))["result"]
        return [(each["metric"], float(each["value"][1])) for each in result]

    async def has_scraped(self, targets):
        return {labels["instance"] for labels, _ in await self.query("up == 1")} == set(targets)

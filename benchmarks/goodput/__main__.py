import argparse

from benchmarks.goodput.fleet import fleet
from benchmarks.goodput.history import bound, leads
from benchmarks.goodput.one_job import headline, maintenance, not_ready, own_bug, repair, sick, spares, traces

STUDIES = {
    study.__name__: study
    for study in (
        headline,
        sick,
        own_bug,
        traces,
        spares,
        repair,
        not_ready,
        maintenance,
        leads,
        bound,
        fleet,
    )
}

parser = argparse.ArgumentParser(prog="python -m benchmarks.goodput")
parser.add_argument("studies", nargs="+", choices=[*STUDIES, "all"])
parser.add_argument("--runs", type=int, help="Default: as many as the documented figures have.")
arguments = parser.parse_args()
for name in STUDIES if "all" in arguments.studies else arguments.studies:
    for setting, result in STUDIES[name](*filter(None, [arguments.runs])):
        print(f"{name}: {setting}: {result}", flush=True)

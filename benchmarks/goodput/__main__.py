import argparse

from benchmarks.goodput.fleet import fleet
from benchmarks.goodput.history import bound, leads
from benchmarks.goodput.one_job import maintenance, not_ready, repair, traces

STUDIES = {study.__name__: study for study in (traces, repair, not_ready, maintenance, leads, bound, fleet)}

parser = argparse.ArgumentParser(prog="python -m benchmarks.goodput")
parser.add_argument("studies", nargs="+", choices=STUDIES)
parser.add_argument("--runs", type=int, help="Default: as many as the documented figures have.")
arguments = parser.parse_args()
for name in arguments.studies:
    for setting, result in STUDIES[name](*filter(None, [arguments.runs])):
        print(f"{name}: {setting}: {result}", flush=True)

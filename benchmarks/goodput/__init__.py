"""The replays behind the goodput figures and the defaults: `python -m benchmarks.goodput [STUDY...]`."""

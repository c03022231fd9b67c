"""The dashboards, one to a module. The first row of each answers its question."""

from hack.generate.monitoring.dashboards import controller, glance, lifetime, queue, slices


def dashboard_files() -> dict[str, str]:
    boards = {
        "at-a-glance": glance,
        "queue": queue,
        "lifetime": lifetime,
        "slices": slices,
        "controller": controller,
    }
    return {f"dashboards/flexkeeper-{name}.json": module.dashboard() for name, module in boards.items()}

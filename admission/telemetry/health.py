"""How this replica is doing: its work queues, its calls to the API server and its caches."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence, Sized
from functools import cache
from itertools import product
from typing import Any

from prometheus_client import CollectorRegistry
from prometheus_client.metrics_core import Metric
from prometheus_client.registry import Collector

from admission.kube.client import ApiError
from admission.kube.informer import Informer
from admission.telemetry import catalogue

_RESULTS = ("ok", "stale", "error", "crash")
_METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")
_FAILURE_CODES = ("none", "401", "429", "500", "502", "503", "504")


class ReplicaHealth(Collector):
    def __init__(self, registry: CollectorRegistry, informers: Sequence[Informer[Any]]) -> None:
        self._informers = informers
        self._queues: dict[str, Sized] = {}
        self._reconciles: Counter[tuple[str, ...]] = Counter()
        self._calls: Counter[tuple[str, ...]] = Counter(dict.fromkeys(product(_METHODS, _FAILURE_CODES), 0))
        self._reconcile_duration = catalogue.RECONCILE_DURATION.histogram(registry)
        self._call_duration = cache(catalogue.API_DURATION.histogram(registry).labels)
        registry.register(self)

    def watch_queue(self, name: str, queue: Sized) -> Callable[[float, Exception | None], None]:
        self._queues[name] = queue
        self._reconciles.update({(name, result): 0 for result in _RESULTS})
        duration = self._reconcile_duration.labels(name)

        def reconciled(seconds: float, error: Exception | None) -> None:
            self._reconciles[name, _result_of(error)] += 1
            duration.observe(seconds)

        return reconciled

    def called(self, method: str, status: int, seconds: float) -> None:
        self._calls[method, str(status) if status else "none"] += 1
        self._call_duration(method).observe(seconds)

    def collect(self) -> Iterator[Metric]:
        yield catalogue.RECONCILES.samples(self._reconciles)
        yield catalogue.QUEUE_DEPTH.samples({(name,): len(queue) for name, queue in self._queues.items()})
        yield catalogue.API_REQUESTS.samples(self._calls)
        yield catalogue.WATCH_FAILURES.samples(self._by_resource(lambda informer: informer.failed_watches))
        yield catalogue.CACHED.samples(self._by_resource(lambda informer: len(informer.values())))
        yield catalogue.UNREADABLE.samples(self._by_resource(lambda informer: len(informer.unreadable)))

    def _by_resource(self, figure: Callable[[Informer[Any]], int]) -> Counter[tuple[str, ...]]:
        sums: Counter[tuple[str, ...]] = Counter()
        for informer in self._informers:
            sums[informer.resource.plural,] += figure(informer)
        return sums


def _result_of(error: Exception | None) -> str:
    if error is None:
        return "ok"
    if not isinstance(error, ApiError):
        return "crash"
    return "stale" if error.conflict or error.not_found else "error"

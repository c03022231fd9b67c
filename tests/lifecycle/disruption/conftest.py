"""Hands out scenes. A test that takes `scene` or `method` runs under both ways of handing over."""

from contextlib import ExitStack

import pytest

from tests.support.running_jobs import TrainingSimulation


@pytest.fixture(params=["Pause", "Requeue"])
def method(request):
    return request.param


@pytest.fixture
def stage():
    with ExitStack() as stack:
        yield lambda *arguments, **options: stack.enter_context(TrainingSimulation(*arguments, **options))


@pytest.fixture
def scene(stage, method):
    return stage(method)

"""Starting while the control plane is away, in simulated time."""

import asyncio

import pytest

from admission.controller.permissions import CLUSTER_WIDE
from admission.controller.prerequisites import require_prerequisites
from admission.errors import UserError
from admission.kube.client import ApiError
from tests.support.simulation import simulated_loop

OUTAGE = 20 * 60


class Server:
    """It is away at first, and then takes a while to load its roles."""

    def __init__(self, status, *, away=OUTAGE, loading=0):
        self.status, self.away, self.allows_from = status, away, away + loading

    async def request(self, *_):
        if asyncio.get_running_loop().time() < self.away:
            raise ApiError(self.status, "", "not now")
        if self.away and asyncio.get_running_loop().time() < (self.away + self.allows_from) / 2:
            raise ApiError(403, "Forbidden", "clusterrole not found")
        return {"resources": [{"name": each.resource.plural} for each in CLUSTER_WIDE]}

    async def create(self, *_):
        return {"status": {"allowed": asyncio.get_running_loop().time() >= self.allows_from}}


def seconds_to_start(server, *, patient=True):
    with asyncio.Runner(loop_factory=simulated_loop) as runner:
        runner.run(require_prerequisites(server, "flexkeeper-system", patient=patient))
        return runner.get_loop().time()


@pytest.mark.parametrize("status", [0, 429, 500, 503])
@pytest.mark.parametrize("loading", [0, 10])
def test_it_starts_as_soon_as_the_server_is_back(status, loading):
    assert 0 <= seconds_to_start(Server(status, loading=loading)) - OUTAGE - loading <= 2


@pytest.mark.parametrize(
    ("server", "patient", "cause"),
    [
        (Server(0), False, "cannot use the API server"),
        (Server(401), True, "refused the credentials"),
        (Server(0, away=0, loading=1), True, "may not"),
        (Server(0, loading=OUTAGE), True, "clusterrole not found"),
    ],
)
def test_what_waiting_will_not_mend_is_an_error(server, patient, cause):
    with pytest.raises(UserError, match=cause):
        seconds_to_start(server, patient=patient)

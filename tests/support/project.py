"""A simulated project, and the doctor's reading of it."""

from contextlib import asynccontextmanager

from admission.cli.doctor.project import read_project
from admission.gcp.project import Address, ProjectClient
from admission.sandbox.compute.project import CLUSTER, PROJECT, ProjectSimulator
from admission.sandbox.gke.wire import REGION

ADDRESS = Address(PROJECT, REGION, CLUSTER)


class Google:
    def __init__(self, api, token_file):
        self.api, self.token_file = api, token_file

    @property
    def options(self):
        where = f"--project={PROJECT}", f"--location={REGION}", f"--cluster={CLUSTER}"
        return [*where, f"--google-endpoint={self.api.endpoint}", f"--google-token-file={self.token_file}"]

    async def read(self, address=ADDRESS):
        async with ProjectClient.open(address, self.api.endpoint, self.token_file) as client:
            return await read_project(client)


@asynccontextmanager
async def simulated_google(folder):
    (token_file := folder / "google-token").write_text("secret\n")
    async with ProjectSimulator.run("secret") as api:
        yield Google(api, token_file)

import pytest

from tests.support.histories import Past


@pytest.fixture(scope="package")
async def past(tmp_path_factory):
    async with Past.run(tmp_path_factory.mktemp("prometheus")) as running:
        yield running

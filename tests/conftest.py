import pytest
from hypothesis import HealthCheck, settings

from tests.serving import Server

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server") / "log") as running:
        yield running
    assert running.faults == []

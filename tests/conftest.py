import os

import pytest
from hypothesis import HealthCheck, settings

from isolate_widget.base import scheduler
from isolate_widget.session.saving import recent, retries
from isolate_widget.teaching.progress.storedfile import StoredFile
from isolate_widget.widget import reruns, throttle
from tests import lockguard
from tests.browserless import Clock, FakeKernel

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
lockguard.install()


@pytest.fixture(autouse=True)
def store(tmp_path_factory, monkeypatch):
    """Each test has recent games and progress of its own, in this folder."""
    folder = tmp_path_factory.getbasetemp() / "recent" / os.urandom(6).hex()
    monkeypatch.setenv("ISOLATE_RECENT_GAMES", str(folder))
    monkeypatch.setattr(recent, "shared", recent.RecentGames())
    monkeypatch.setattr(retries, "shared", retries.Retries())
    monkeypatch.setattr("isolate_widget.teaching.progress.store._in_kernel", {})
    monkeypatch.setattr("isolate_widget.teaching.progress.store._no_file", StoredFile(None))
    reruns._widgets.clear()
    return folder


@pytest.fixture(autouse=True)
def _nothing_slow_under_a_lock():
    yield
    found, lockguard.found[:] = list(lockguard.found), []
    assert not found, found[0]


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(scheduler, "shared", lambda: clock)
    monkeypatch.setattr(throttle, "shared", throttle.Throttle())
    return clock


@pytest.fixture
def kernel(monkeypatch):
    return FakeKernel(monkeypatch)

import pytest

from isolate_widget.teaching import progress


@pytest.fixture(autouse=True)
def _fresh_progress(monkeypatch):
    monkeypatch.setattr(progress, "_in_kernel", {})

import pytest

from ingest.inbox_kit import Inbox


@pytest.fixture
def inbox(tmp_path):
    return Inbox(tmp_path / "home")

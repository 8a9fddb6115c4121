"""Other programs that some tests need."""

import os
import shutil
from pathlib import Path

import pytest

FOLDERS = os.pathsep.join([os.environ["PATH"], str(Path(__file__).parents[1] / ".drivers/bin")])


def find(subject, *names):
    """The first of these programs. Without one the test is skipped, or in CI it fails."""
    path = next(filter(None, (shutil.which(name, path=FOLDERS) for name in names)), None)
    if not path:
        give_up = pytest.fail if os.environ.get("REQUIRE_ALL_PROGRAMS") else pytest.skip
        give_up(f"{subject} is not tested, since {names[0]} is not installed")
    return path

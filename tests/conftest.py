import sys
from pathlib import Path

import pytest
from hypothesis import settings

from bayes_site.publish.bundles import assets
from bayes_site.publish.cli import main
from bayes_site.publish.node import packages
from bayes_site.publish.packs import site_files
from bayes_site.text import language
from tests.browser import chromium

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def npm_folder():
    return packages(Path(__file__).with_name("package.json"), "test_npm")


def pytest_sessionstart(session):
    """Before parallel workers start, do once what they would each do."""
    if session.config.getoption("numprocesses", None) and not hasattr(
        session.config, "workerinput"
    ):
        chromium.ensure()
        assets()
        npm_folder()


@pytest.fixture(scope="session")
def npm():
    return npm_folder()


@pytest.fixture(scope="session")
def files():
    return site_files()


@pytest.fixture
def command(tmp_path, monkeypatch):
    """Run `bayes-py`, and give the file that it wrote."""

    def run(*words):
        out = tmp_path / "out"
        monkeypatch.setattr(sys, "argv", ["bayes-py", *words[:2], str(out), *words[2:]])
        main()
        return out.read_bytes()

    return run


@pytest.fixture(autouse=True)
def english():
    yield
    language.use("en")

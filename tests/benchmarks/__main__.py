"""Times the product beside its alternatives: `python3 build.py benchmark [PART ...]`."""

import platform
import sys

from playwright.sync_api import sync_playwright

from bayes_site.publish.packs import site_files
from tests.benchmarks import in_page, in_python, several, start_up
from tests.browser import chromium
from tests.server import Host

PARTS = {
    "start": start_up.measure,
    "redraw": in_page.redraw,
    "metropolis": in_page.metropolis,
    "models": in_page.models,
    "several-page": several.in_page,
    "several-python": several.in_python,
    "several-start": several.cold_start,
    "python": in_python.against_peers,
    "page-sizes": in_page.sizes,
    "python-sizes": in_python.sizes,
    "memory": in_page.memory,
}

chromium.ensure()
with sync_playwright() as playwright, Host(site_files()) as host:
    print(f"Python {platform.python_version()} on {platform.machine()}")
    for part in sys.argv[1:] or PARTS:
        print(f"\n{part}")
        PARTS[part](playwright, host)

"""Finding Chromium, or getting it."""

import os
import shutil
import subprocess
import sys

ARGUMENTS = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-quic"]


def on_path():
    return next(filter(None, map(shutil.which, ["chromium", "google-chrome"])), None)


def ensure():
    """Prefer the system's browser, then Playwright's own, then Debian's if we may install it."""
    if on_path():
        return
    if subprocess.call([sys.executable, "-m", "playwright", "install", "chromium"]) == 0:
        return
    if shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.call(["apt-get", "update", "-qq"])
        subprocess.call(["apt-get", "install", "-qq", "-y", "chromium"])


def launch(playwright):
    return playwright.chromium.launch(executable_path=on_path(), args=ARGUMENTS)

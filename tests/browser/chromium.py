"""Find Chromium on PATH. Run as a script, install one if there is none."""

import os
import shutil
import subprocess
import sys

# With no font that has Arial's widths, text in a chart would be laid out wrongly.
PACKAGES = ["chromium-headless-shell", "fonts-liberation"]


def find_chromium():
    """None means Playwright's own download. The headless shell opens a page in half the time."""
    names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


def install():
    if shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.run(["apt-get", "update", "-qq"], check=False)
        subprocess.run(["apt-get", "install", "-y", "-qq", "--no-install-recommends", *PACKAGES], check=False)
    if not find_chromium():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)


if __name__ == "__main__" and not find_chromium():
    install()

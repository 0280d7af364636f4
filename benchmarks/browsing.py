"""The dashboard on a loopback port, and Chromium pointed at it. The browser tests use it too."""

import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

CHROMIUM = shutil.which("chromium")
_QUIET = (
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync"
)


@contextmanager
def served(workspace: Path, *arguments: str) -> Iterator[tuple[str, subprocess.Popen[bytes]]]:
    """The address and the process of `cscore dashboard`, once it listens. Or of Python with other
    `arguments`, in which PORT stands for a free one."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    usual = "-c", "from cscore.cli.app import main; main()", "dashboard", "--port", "PORT"
    command = [sys.executable, "-P", *(str(port) if a == "PORT" else a for a in arguments or usual)]
    with subprocess.Popen(command, cwd=workspace, stdout=subprocess.DEVNULL) as server:
        try:
            while not _listens(port):
                if server.poll() is not None:
                    raise RuntimeError("The dashboard did not start.")
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}", server
        finally:
            server.kill()


@contextmanager
def browsing(address: str, **options: object) -> Iterator[Page]:
    """A page at laptop width, whose relative addresses are the dashboard's."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_QUIET.split())
        size = {"width": 1366, "height": 850}
        page = browser.new_page(base_url=address, **{"viewport": size} | options)
        page.set_default_timeout(120_000)
        yield page
        browser.close()


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0

"""Fetching pinned files: from the cache, else the mirror, else the network."""

import os
import shutil
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from urllib3 import Retry

from cscore.errors import InputError
from cscore.files import workspace_root
from cscore.progress import bar

GITHUB = "https://raw.githubusercontent.com"
TIMEOUT_SECONDS = 30
PROBE_SECONDS = 5
# Waits 0, 2, 4 and 8 seconds, or as long as the server's Retry-After asks, up to two minutes.
RETRIES = Retry(
    total=4,
    backoff_factor=1,
    status_forcelist=(429, 500, 502, 503, 504),
    retry_after_max=120,
    raise_on_status=False,
)


@dataclass(frozen=True, slots=True)
class RemoteFile:
    repo: str
    commit: str
    path: str
    sha256: str


@dataclass(frozen=True, slots=True)
class Downloads:
    """Fetches pinned files. `mirror` is a folder laid out as <owner>/<repo>/<path>."""

    cache: Path
    mirror: Path | None = None
    host: str = GITHUB

    @classmethod
    def of_workspace(cls) -> "Downloads":
        root = workspace_root()
        mirror = os.environ.get("CSCORE_MIRROR")
        return cls(
            root / "data" / "downloads", root / Path(mirror).expanduser() if mirror else None
        )

    def url(self, file: RemoteFile) -> str:
        return f"{self.host}/{file.repo}/{file.commit}/{quote(file.path)}"

    def fetch(self, file: RemoteFile) -> Path:
        """The file in the cache, with its checksum verified. A failure leaves nothing behind."""
        import pooch

        mirrored = self._mirrored(file)
        origin = mirrored or self.url(file)
        pooch.get_logger().setLevel("WARNING")
        cached = self._cached(file)
        try:
            pooch.retrieve(
                self.url(file),
                known_hash=f"sha256:{file.sha256}",
                fname=cached.name,
                path=cached.parent,
                downloader=(lambda _url, target, _pooch: shutil.copyfile(mirrored, target))
                if mirrored
                else _download,
            )
        except OSError as error:
            status = getattr(getattr(error, "response", None), "status_code", None)
            cause = f"HTTP {status}" if status else type(error).__name__
            raise InputError(
                f"{origin}: could not be fetched ({cause}). Check the connection, or set "
                f"CSCORE_MIRROR to a folder that holds {file.repo}/{file.path}."
            ) from error
        except ValueError as error:
            raise InputError(
                f"{origin}: its SHA-256 is not the pinned {file.sha256}, so it is corrupt or "
                "another version. Nothing was kept. Fetch it again, or replace the mirror's copy."
            ) from error
        return cached

    def can_reach(self, files: Iterable[RemoteFile]) -> bool:
        return all(
            self._cached(f).is_file() or self._mirrored(f) or self._is_online(f) for f in files
        )

    def _cached(self, file: RemoteFile) -> Path:
        return self.cache / file.repo / file.path

    def _mirrored(self, file: RemoteFile) -> Path | None:
        path = self.mirror / file.repo / file.path if self.mirror else None
        return path if path and path.is_file() else None

    def _is_online(self, file: RemoteFile) -> bool:
        import requests

        try:
            answer = requests.head(self.url(file), timeout=PROBE_SECONDS, allow_redirects=True)
        except requests.RequestException:
            return False
        return bool(answer.ok or answer.status_code == 429)


def _download(url: str, target: str, _pooch: object) -> None:
    """Download with retries, which pooch's own downloader cannot do."""
    import requests

    with requests.Session() as session:
        session.mount(url, requests.adapters.HTTPAdapter(max_retries=RETRIES))
        with session.get(url, stream=True, timeout=TIMEOUT_SECONDS) as response:
            response.raise_for_status()
            size = int(response.headers.get("Content-Length", 0)) or None
            with Path(target).open("wb") as file, bar("download", size, unit="B") as progress:
                for part in response.iter_content(65_536):
                    progress.update(file.write(part))

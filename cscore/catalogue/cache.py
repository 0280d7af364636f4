"""What is costly to derive and can always be derived again, under data/cache/."""

from collections.abc import Callable
from pathlib import Path

from cscore.catalogue.download import Downloads
from cscore.files import replacing
from cscore.fingerprints import digest


def cache_folder() -> Path:
    return Downloads.of_workspace().cache.parent / "cache"


def cached(name: str, key: object, build: Callable[[Path], None]) -> Path:
    """The folder that `build` fills. `key` must hold all that shapes its content."""
    folder = cache_folder() / f"{name}-{digest(key)}"
    if not folder.exists():
        with replacing(folder) as draft:
            draft.mkdir()
            build(draft)
    return folder

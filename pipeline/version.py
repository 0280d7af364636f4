"""Stage of a workspace from `cscore init`: write down which code it runs with."""

from importlib.metadata import version
from pathlib import Path

from cscore.files import write_text
from cscore.fingerprints import code_digest

if __name__ == "__main__":
    # Two installations from git can differ under one version number.
    write_text(Path("cscore.version"), f"{version('cscore')} {code_digest()}\n")

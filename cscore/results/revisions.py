"""Revisions and their files. Nothing is checked out, and git is given hashes, never names."""

import io
import re
import subprocess
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from cscore.errors import InputError

MAX_COMMITS = 200
_KINDS = {
    "branch": re.compile("refs/heads/(.+)"),
    "tag": re.compile("refs/tags/(.+)"),
    "experiment": re.compile("refs/exps/[0-9a-f]{2}/[0-9a-f]{38}/(.+)"),
    "remote branch": re.compile("refs/remotes/(.+)(?<!/HEAD)"),
}


@dataclass(frozen=True)
class Revision:
    """A branch, tag, experiment or commit. `base` is the commit that an experiment was made on."""

    kind: str
    name: str
    commit: str
    base: str | None = None


def revisions() -> list[Revision]:
    """Branches, tags and DVC experiments, then the latest commits. Each kind is newest first."""
    fields = "--format=%(refname) %(objectname) %(*objectname)"
    # An annotated tag is an object of its own, so its commit comes last.
    refs = [line.split(" ") for line in _lines("for-each-ref", "--sort=-creatordate", fields)]
    found = []
    for kind, pattern in _KINDS.items():
        matches = [(m, tagged or oid) for ref, oid, tagged in refs if (m := pattern.fullmatch(ref))]
        uses = Counter(match[1] for match, _ in matches)
        for match, commit in matches:
            # Experiments on two commits may share a name.
            name = f"{match[1]} {commit[:7]}" if uses[match[1]] > 1 else match[1]
            base = "".join(match[0].split("/")[2:4]) if kind == "experiment" else None
            found.append(Revision(kind, name, commit, base))
    log = "rev-list", f"--max-count={MAX_COMMITS}", "--pretty=oneline", "--branches"
    commits = (line.partition(" ") for line in _lines(*log, "--ignore-missing", "HEAD", "--"))
    return [*found, *(Revision("commit", f"{c[:7]} {s[:60]}", c) for c, _, s in commits)]


def checked_out(known: Sequence[Revision]) -> Revision:
    """The current branch, or else the current commit."""
    branch = _lines("branch", "--show-current")
    commit = _lines("rev-list", "--max-count=1", "--ignore-missing", "HEAD", "--")
    return min(known, key=lambda other: ([other.commit] != commit, [other.name] != branch))


def blobs_at(revision: Revision, paths: Iterable[str]) -> dict[str, str]:
    """The hash of each file under these paths, which are relative to the working folder."""
    listing = _git("ls-tree", "-r", "-z", revision.commit, "--", *paths).decode(errors="replace")
    rows = (row.split(maxsplit=3) for row in listing.split("\0") if row)
    return {path: blob for _, kind, blob, path in rows if kind == "blob"}


def read_blobs(blobs: Iterable[str]) -> dict[str, bytes]:
    wanted = list(dict.fromkeys(blobs))
    answer = io.BytesIO(_git("cat-file", "--batch", given="".join(f"{b}\n" for b in wanted)))
    contents = {}
    for blob in wanted:
        size = answer.readline().split()[-1]
        if not size.isdigit():
            raise InputError(f"git does not have the object {blob}. Run `git fetch`.")
        contents[blob] = answer.read(int(size))
        answer.readline()
    return contents


def _lines(*arguments: str) -> list[str]:
    return [*filter(None, _git(*arguments).decode(errors="replace").split("\n"))]


def _git(*arguments: str, given: str = "") -> bytes:
    try:
        done = subprocess.run(["git", *arguments], input=given.encode(), capture_output=True)
    except FileNotFoundError as error:
        raise InputError("git is not installed, so there is no history. Install it.") from error
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise InputError(
            f"There is no git history to read ({cause}). Run `git init`, and commit metrics/."
        )
    return done.stdout

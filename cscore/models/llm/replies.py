"""A language model's reply to one item, and which replies are cached."""

from dataclasses import dataclass, field
from pathlib import Path

from cscore.files import read_json, write_json

CUT_OFF_REMEDY = (
    "If the model thinks before it answers, set `reasoning_effort` to none, or to low to leave it "
    "room to think. Otherwise raise `max_tokens`, or the server's context size."
)


@dataclass(frozen=True)
class Reply:
    """It has `labels`, or else a `fault`: the key that counts it in the result. The fault `failed`
    is the server's, and comes with a `problem` to tell the user."""

    labels: list[str] | None = None
    fault: str | None = None
    counts: dict[str, int] = field(default_factory=dict)
    problem: str = ""


def keep_reply(path: Path, reply: Reply) -> None:
    """The file holds labels and counts, and nothing that was said. A reply that failed or was cut
    off gets none, since the same request may work once the server is set up otherwise."""
    if reply.fault not in ("failed", "cut_off"):
        content = {"labels": reply.labels, "fault": reply.fault, "counts": reply.counts}
        write_json(path, content | {"finished": True})


def cached_reply(path: Path) -> Reply | None:
    """A file with neither labels nor `finished` is from a release that cached failures too."""
    content = read_json(path) if path.exists() else {}
    if content.get("labels") or content.get("finished"):
        return Reply(content["labels"], content["fault"], content["counts"])
    return None

"""Pinning a Hub model to one commit. This module needs no extra until it asks the Hub."""

from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from cscore.errors import InputError
from cscore.settings import Settings

S = TypeVar("S", bound=Settings)


def pinned(settings: S) -> S:
    """The settings of any model, with a commit hash as the revision of each Hub model in them."""
    commits = {
        key: commit_of(source, getattr(settings, key))
        for key, source in getattr(settings, "pretrained", {}).items()
    }
    return settings.model_copy(update=commits)


def commit_of(source: str, revision: str | None = None) -> str | None:
    """The commit that a branch or tag names, by the Hub or else its cache. None for a folder."""
    if Path(source).is_dir():
        if revision:
            raise InputError(f"{source}: is a folder, so it has no revision. Leave that unset.")
        return None
    from huggingface_hub import resolve_revision
    from huggingface_hub.errors import RevisionNotFoundError, RevisionResolutionError

    try:
        return resolve_revision(source, revision=revision).resolved
    except RevisionNotFoundError as error:
        raise InputError(
            f"{source}: has no revision {revision!r}. Name a branch, tag or commit of that model."
        ) from error
    except (OSError, ValueError, RevisionResolutionError) as error:
        with suppress(ValueError, RevisionResolutionError):  # the Hub may just be limiting requests
            return resolve_revision(source, revision=revision, local_files_only=True).resolved
        raise cannot_load(source, error) from error


def cannot_load(source: str, error: Exception) -> InputError:
    from huggingface_hub.errors import GatedRepoError

    if isinstance(error.__cause__, GatedRepoError) or isinstance(error, GatedRepoError):
        return InputError(
            f"The model {source!r} is gated. Accept its terms on its page of the Hugging Face Hub, "
            "and then log in with `hf auth login`, or set HF_TOKEN."
        )
    cause = (str(error).strip() or type(error).__name__).splitlines()[0]
    return InputError(
        f"Cannot load the encoder {source!r}: {cause} Give an alias such as xlmr, "
        "a Hugging Face model id or a folder, and check the connection."
    )

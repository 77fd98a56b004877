"""Reads files as they were at a git revision."""

from __future__ import annotations

import os
import subprocess
from functools import cached_property
from pathlib import Path

from ..errors import Failure


class Revision:
    """One commit of the repository that holds `folder`."""

    def __init__(self, name: str, folder: Path) -> None:
        top = _git(folder, "rev-parse", "--show-toplevel")
        if top is None:
            raise Failure(f"{os.path.abspath(folder)} is not in a git repository")
        self._top = Path(os.fsdecode(top.removesuffix(b"\n"))).resolve()
        wanted = f"{name}^{{commit}}"
        commit = _git(folder, "rev-parse", "--verify", "--end-of-options", wanted)
        if commit is None:
            raise Failure(
                f"git knows no commit {name!r} in {self._top}. "
                "A shallow clone has to fetch it first."
            )
        self._commit = commit.decode().strip()

    def covers(self, path: Path) -> bool:
        """Is this a file whose history git would have, if it existed then?"""
        inside = self._relative(path)
        return bool(inside) and _git(self._top, "check-ignore", "--", inside) is None

    def read(self, path: Path) -> bytes:
        """The file as it was; or as it is, where git keeps no history of it."""
        inside = self._relative(path)
        if inside and "\n" not in inside:
            request = os.fsencode(f"{self._commit}:{inside}\n")
            reply = _git(
                self._top, "cat-file", "--batch", "--follow-symlinks", given=request
            )
            header, _, contents = (reply or b"").partition(b"\n")
            if header.split()[1:2] == [b"blob"]:
                return contents[:-1]
            if submodule := self._submodule(Path(inside)):
                return submodule.read(path)
            if inside in self._former_names:
                return self.read(self._top / self._former_names[inside])
            if self.covers(path) and not header.startswith(b"symlink"):
                raise FileNotFoundError(path)
        return path.read_bytes()

    @cached_property
    def _former_names(self) -> dict[str, str]:
        """What each file that git knows to have moved was called at the commit."""
        options = ("--name-status", "--find-renames", "--diff-filter=R", "-z")
        listed = _git(self._top, "diff", *options, self._commit, "--") or b""
        words = os.fsdecode(listed).split("\0")
        return dict(zip(words[2::3], words[1::3]))

    def _relative(self, path: Path) -> str:
        """The path from the top of the repository; empty if it lies outside."""
        # A link that is the file itself may have pointed elsewhere: git follows that.
        real = Path(os.path.realpath(path.parent), path.name)
        return (
            real.relative_to(self._top).as_posix()
            if real.is_relative_to(self._top)
            else ""
        )

    def _submodule(self, inside: Path) -> Revision | None:
        for folder in reversed(inside.parents[:-1]):
            if (self._top / folder / ".git").exists():
                commit = _git(
                    self._top, "rev-parse", f"{self._commit}:{folder.as_posix()}"
                )
                if commit:
                    return Revision(commit.decode().strip(), self._top / folder)
        return None


def _git(folder: Path, *arguments: str, given: bytes = b"") -> bytes | None:
    """What git prints, or None if it fails."""
    # In a hook these name the outer repository, whichever folder git is run in.
    unset = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")
    try:
        result = subprocess.run(
            ["git", "-C", folder, *arguments],
            input=given,
            capture_output=True,
            check=False,
            env={key: value for key, value in os.environ.items() if key not in unset},
        )
    except FileNotFoundError:
        raise Failure("--since needs git, which is not on PATH") from None
    return None if result.returncode else result.stdout

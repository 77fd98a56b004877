"""Compares flatbind's verdicts on damaged buffers with those of the C++ verifier."""

from __future__ import annotations

import re
import shutil
import struct
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

_BATCH = 5000


class Verifier:
    """FlatBuffers' own verifier for one root table. Needs flatc and g++ on PATH."""

    def __init__(self, schema: Path, root: str, folder: Path) -> None:
        flatc = Path(shutil.which("flatc") or "flatc").resolve()
        self.program = folder / f"verify_{schema.stem}"
        generate = ["--cpp", "--scoped-enums", "--no-warnings", "-o", str(folder)]
        subprocess.run([flatc, *generate, schema], check=True)
        options = [
            "-std=c++17",
            f"-I{flatc.parent.parent / 'include'}",
            f"-I{folder}",
            f'-DHEADER="{schema.stem}_generated.h"',
            f"-DROOT={root}",
        ]
        source = Path(__file__).with_suffix(".cpp")
        subprocess.run(["g++", *options, source, "-o", self.program], check=True)

    def verdicts(self, buffers: Iterable[bytes]) -> list[str]:
        """For each buffer, "sound" or the kind of its fault."""
        stream = b"".join(struct.pack("=I", len(data)) + data for data in buffers)
        return (
            subprocess.check_output([self.program], input=stream).decode().splitlines()
        )


def compare(
    schema: Path, verifier: Verifier, buffers: list[bytes], folder: Path
) -> dict[tuple[str, str], list[bytes]]:
    """The buffers, grouped by the verdicts of `flatbind verify` and the verifier."""
    groups = defaultdict(list)
    for start in range(0, len(buffers), _BATCH):
        batch = buffers[start : start + _BATCH]
        names = [f"{number}.bin" for number in range(len(batch))]
        for name, data in zip(names, batch, strict=True):
            (folder / name).write_bytes(data)
        command = [sys.executable, "-m", "flatbind", "verify", "--schema", str(schema)]
        result = subprocess.run(
            [*command, *names], cwd=folder, capture_output=True, check=False
        )
        assert not result.stderr, result.stderr.decode()
        lines = result.stdout.decode().splitlines()
        for data, line, theirs in zip(
            batch, lines, verifier.verdicts(batch), strict=True
        ):
            _, verdict, reason = line.split(": ", 2)
            ours = "sound" if verdict == "ok" else "faulty"
            if ours == "faulty" and theirs == "sound":
                ours = _kind(reason)
            groups[ours, theirs].append(data)
    return groups


def _kind(reason: str) -> str:
    """The message less its path and particulars."""
    first = re.split(r"; |, found| \(a", reason)[0]
    return re.sub(r"-?\d+", "N", first.split(": ", 1)[-1])

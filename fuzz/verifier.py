"""Compares flatbind's verdicts on damaged buffers with those of the C++ verifier."""

from __future__ import annotations

import json
import re
import shutil
import struct
import subprocess
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from types import ModuleType
from typing import Any

from .modules import FIXTURES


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


def sample_for_verifier(zoo: ModuleType) -> bytes:
    """The fixture less its FlexBuffer, which only the verifier would look into."""
    values = json.loads((FIXTURES / "zoo.json").read_bytes())
    del values["extras"]["settings"]
    return bytes(zoo.Zoo.create_text(json.dumps(values)).encode())


def compare(
    module: ModuleType, root: Any, verifier: Verifier, buffers: list[bytes]
) -> dict[tuple[str, str], list[bytes]]:
    """The buffers, grouped by flatbind's verdict and the verifier's."""
    groups = defaultdict(list)
    for data, theirs in zip(buffers, verifier.verdicts(buffers), strict=True):
        try:
            root.create(data, check_identifier=False)
            ours = "sound"
        except module.DecodeError as error:
            ours = _kind(error) if theirs == "sound" else "faulty"
        groups[ours, theirs].append(data)
    return groups


def _kind(error: Exception) -> str:
    """The message less its path and numbers."""
    return re.sub(r"-?\d+", "N", str(error).split(": ", 1)[-1])

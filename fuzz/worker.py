"""Runs one target under atheris, which ends the process when it is done.

Usage: python -m fuzz.worker TARGET FOLDER [LIBFUZZER_FLAG...]
"""

from __future__ import annotations

import hashlib
import sys
from pathlib import Path

import atheris  # type: ignore[import-untyped]


def main(name: str, folder: Path, flags: list[str]) -> None:
    sys.path.insert(0, str(folder))
    with atheris.instrument_imports(include=["flatbind", "zoo"]):
        from .targets import TARGETS

        target = TARGETS[name]()
        # Modules that load on first use must do so here, to be instrumented.
        for seed in target.seeds:
            target.check(seed)
    corpus = folder / name
    corpus.mkdir(exist_ok=True)
    for seed in target.seeds:
        (corpus / hashlib.sha256(seed).hexdigest()[:16]).write_bytes(seed)

    def mutate(data: bytes, most: int, seed: int) -> bytes:
        # Half of the changes know about words and offsets; libFuzzer's know bytes.
        if seed % 2 and len(data.strip()) > 8:
            return (next(target.damage(data[:-1], 1, seed)) + data[-1:])[:most]
        return bytes(atheris.Mutate(data, most))

    arguments = [sys.argv[0], str(corpus), f"-artifact_prefix={folder}/{name}-", *flags]
    atheris.Setup(arguments, target.check, custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), sys.argv[3:])

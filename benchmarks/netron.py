"""Runs Netron's JavaScript reader in a node process that stays warm between rounds."""

import json
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .cache import package, program
from .timing import Timer
from .workloads import Format


@contextmanager
def netron(format: Format, data: bytes) -> Iterator[tuple[object, Timer]]:
    """Gives what Netron decoded, and a timer for decoding it again."""
    sources = Path(str(package("netron").__file__)).parent
    with tempfile.NamedTemporaryFile() as file:
        Path(file.name).write_bytes(data)
        command = [program("node"), str(Path(__file__).with_suffix(".mjs"))]
        command += [f"{sources}/flatbuffers.js", f"{sources}/{format.name}-schema.js"]
        command += [str(format.netron), format.root, file.name]
        pipe = subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as node:
            questions, answers = node.stdin, node.stdout
            assert questions and answers

            def timer(count: int) -> float:
                print(count, file=questions, flush=True)
                return float(answers.readline())

            yield json.loads(answers.readline()), timer

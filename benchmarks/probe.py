"""Measures one job's peak memory in a new process, where no freed memory can hide it."""

import json
import multiprocessing
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from .memory import require_proc, resident_peak
from .peers import codec
from .workloads import Format

JSON = "json"  # The standard library, as a peer in the work on text.


def peak(peer: str, format: Format, work: str, data: bytes) -> int:
    """`work` names one of flatbind's methods; `data` is what its object comes from."""
    require_proc()
    if peer != JSON:
        codec(peer, format)  # Generating it in the child would leave freed memory.
    spawn = multiprocessing.get_context("spawn")
    with tempfile.NamedTemporaryFile() as file, ProcessPoolExecutor(1, spawn) as pool:
        path = Path(file.name)
        path.write_bytes(data)
        return pool.submit(_in_child, peer, format, work, path).result()


def _in_child(peer: str, format: Format, work: str, path: Path) -> int:
    if peer == JSON:
        text = path.read_text(encoding="utf-8")
        if work == "create_text":
            return resident_peak(partial(json.loads, text))
        return resident_peak(
            partial(json.dumps, json.loads(text), separators=(",", ":"))
        )
    tool = codec(peer, format)
    if work == "create_text":
        text = path.read_text(encoding="utf-8")
        return resident_peak(
            partial(getattr(tool.module, format.root).create_text, text)
        )
    if work == "create":
        return resident_peak(partial(tool.decode, path.read_bytes()))
    root = tool.decode(path.read_bytes())
    return resident_peak(tool.encoder(root) if work == "encode" else root.encode_text)

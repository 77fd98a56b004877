"""Checksums, which are worked out on writing and on request, but never on reading."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from .kinds import _Buffer
from .layout_reader import _RecordReader
from .layout_records import _decode_file, _Record, _record_reader
from .layout_writer import _RecordWriter


class _Checksum:
    def __init__(self, algorithm: str, field: str) -> None:
        self.algorithm, self.field = algorithm, field

    def of(self, chunks: Iterable[Any]) -> int | bytes:
        if self.algorithm in ("crc32", "adler32"):
            import zlib

            update = zlib.crc32 if self.algorithm == "crc32" else zlib.adler32
            value = update(b"")
            for chunk in chunks:
                value = update(chunk, value)
            return value
        import hashlib

        digest = hashlib.new(self.algorithm, usedforsecurity=False)
        for chunk in chunks:
            digest.update(chunk)
        return digest.digest()

    def covers(self, reader: _RecordReader, record: Any, start: int) -> None:
        reader.budget.checksums.append((self, record, start, reader.position))

    def store(self, writer: _RecordWriter, record: Any, first_chunk: int) -> None:
        writer.settle()
        value = self.of(writer.chunks[first_chunk:])
        stored = getattr(record, self.field)
        if type(stored) not in (int, bytes, memoryview) or stored != value:
            setattr(record, self.field, value)
            writer.corrected = self.field


def bad_checksums(
    root: type[_Record[Any]], data: _Buffer, *, offset: int = 0
) -> list[str]:
    """Decodes a file, and describes each checksum in it that is wrong."""
    reader = _record_reader(root, data, offset)
    _decode_file(root, reader, {})
    found = []
    for checksum, record, start, stop in reader.budget.checksums:
        actual = checksum.of([reader.data[start:stop]])
        stored = getattr(record, checksum.field)
        if stored != actual:
            was, now = (
                f"{value:08x}" if isinstance(value, int) else value.hex()
                for value in (stored, actual)
            )
            covered = f"bytes {offset + start} to {offset + stop}"
            name = f"{type(record).__name__}.{checksum.field}"
            found.append(f"{name} is {was}, but {covered} give {now}")
    return found

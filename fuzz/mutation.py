"""Seeded damage of the kinds that upset a reader."""

from __future__ import annotations

import re
from collections.abc import Iterator
from random import Random

_EDGES = (0, 1, 2, 3, 4, 0x7FFF, 0x8000, 0xFFFF, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFC, -1)
_TOKENS = (
    *(bytes([mark]) for mark in b"{}[],:\"'\\-.\0\xff"),
    *b"null true nan -inf 1e999 0x 1.5 -1 {} [] [null] /* // rad( \\u \\ud800".split(),
    b'"$unknown": 1,',
    b'"NONE"',
    b"9" * 30,
)
_SCHEMA_PARTS = (
    rb"\w+",
    rb"-?\d[\w.]*|null",
    rb"\w+ ?:[^;{}]*;",
    rb"(?<=:)[^;{}]*(?=;)",
    rb" \([^()]*\)|(?=;)",
    rb"\w+ \w+[^;{}]*\{[^{}]*\}",
)


def damaged_binaries(data: bytes, count: int, seed: int = 0) -> Iterator[bytes]:
    """Copies with a few bits, bytes, offsets or lengths changed."""
    random = Random(seed)
    for _ in range(count):
        copy = bytearray(data)
        for _ in range(random.choice((1, 1, 1, 2, 4))):
            size = random.choice((1, 2, 4, 4))
            start = random.randrange(len(copy) // size) * size
            old = int.from_bytes(copy[start : start + size], "little")
            new = random.choice(
                (
                    old ^ 1 << random.randrange(8 * size),
                    old + random.randint(-8, 8) * random.choice((1, 4)),
                    len(copy) - start + random.randint(-8, 8),
                    random.choice(_EDGES),
                    random.getrandbits(32),
                )
            )
            copy[start : start + size] = (new % 256**size).to_bytes(size, "little")
        if random.random() < 0.05:
            del copy[-random.randint(1, 32) :]
        yield bytes(copy)


def damaged_texts(text: bytes, count: int, seed: int = 0) -> Iterator[bytes]:
    """Copies with a word or a few characters swapped for a token or another word."""
    random = Random(seed)
    words = text.split()
    for _ in range(count):
        new = random.choice(random.choice((_TOKENS, words)))
        if random.random() < 0.5:
            start = random.randrange(len(text))
            yield text[:start] + new + text[start + random.randint(0, 4) :]
        else:
            index = random.randrange(len(words))
            comma = b"," if words[index].endswith(b",") else b""
            yield b" ".join(
                [*words[:index], new.rstrip(b",") + comma, *words[index + 1 :]]
            )


def damaged_schemas(
    donors: list[bytes], text: bytes, count: int, seed: int = 0
) -> Iterator[bytes]:
    """Copies with a word, field or declaration from a donor; many are still legal."""
    random = Random(seed)
    for _ in range(count):
        pattern = random.choice(_SCHEMA_PARTS)
        spans = [match.span() for match in re.finditer(pattern, text)]
        start, stop = random.choice(spans or [(0, 0)])
        new = random.choice(
            re.findall(pattern, random.choice([*donors, text])) or [b""]
        )
        yield text[: random.choice((start, stop))] + b" " + new + text[stop:]

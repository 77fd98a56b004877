"""Paths into a file, such as `layers[3].layer.descriptor`."""

from __future__ import annotations

import re

from ..errors import Failure

Step = str | int | slice

_NUMBER = r"\s*(?:-?[0-9]{1,20}\s*)"
_STEP = re.compile(
    rf"(?:^|\.)(?P<name>\w+)|\.?\[(?:(?P<index>{_NUMBER})"
    rf"|(?P<start>{_NUMBER})?:(?P<stop>{_NUMBER})?)\]"
)


def parse(path: str) -> list[Step]:
    steps: list[Step] = []
    position = 0
    while position < len(path) and path != ".":
        found = _STEP.match(path, position)
        if not found:
            raise Failure(
                f"cannot read the path from {path[position:]!r} on; "
                "paths look like layers[3].name or data[10:20]"
            )
        position = found.end()
        if text := found["name"] or found["index"]:
            steps.append(text if found["name"] and not text.isdecimal() else int(text))
        else:
            ends = (int(end) if end else None for end in found.group("start", "stop"))
            steps.append(slice(*ends))
    return steps


def joined(path: str, step: str | int) -> str:
    if isinstance(step, int):
        return f"{path}[{step}]"
    return f"{path}.{step}" if path and step and step[0] != "[" else path + step

"""Draws each peer's speed relative to flatc's object API, as an SVG dot plot."""

import math
from collections.abc import Iterator, Mapping

from .peers import COMPILED, FLATC, MSGSPEC, NETRON, PLAIN

Times = Mapping[str, Mapping[str, float]]  # Seconds by workload and peer.

# Ours are filled and the others hollow, so that colour is not the only sign.
STYLES = {
    MSGSPEC: 'fill="none" stroke="#d55e00" stroke-width="2"',
    NETRON: 'fill="none" stroke="#777" stroke-width="2"',
    PLAIN: 'fill="#56b4e9"',
    COMPILED: 'fill="#00457c"',
}
LABELS_WIDTH, PANEL_WIDTH, GAP, TOP, ROW = 150, 330, 35, 80, 19
TICKS = (1, 3, 10, 30, 100, 300)


def chart(panels: Mapping[str, Times]) -> str:
    names = list(next(iter(panels.values())))
    width = LABELS_WIDTH + len(panels) * (PANEL_WIDTH + GAP)
    height = TOP + ROW * len(names) + 30
    parts = [
        (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
            f' viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="12">'
        ),
        '<rect width="100%" height="100%" fill="white"/>',
    ]
    for index, peer in enumerate((PLAIN, COMPILED, MSGSPEC, NETRON)):
        x = LABELS_WIDTH + 150 * index
        label = f"{PLAIN}, {peer}" if peer == COMPILED else peer
        parts += [_dot(x, 20, peer), _text(x + 10, 24, label, "start")]
    for row, name in enumerate(names):
        parts.append(_text(LABELS_WIDTH - 14, TOP + ROW * row + 4, name, "end"))
    for index, (title, times) in enumerate(panels.items()):
        parts += _panel(LABELS_WIDTH + index * (PANEL_WIDTH + GAP), title, times, names)
    return "\n".join([*parts, "</svg>\n"])


def _panel(left: int, title: str, times: Times, names: list[str]) -> Iterator[str]:
    gains = [
        (row, peer, times[name][FLATC] / times[name][peer])
        for row, name in enumerate(names)
        for peer in STYLES
        if {FLATC, peer} <= set(times.get(name, ()))
    ]
    span = [1, 100, *(gain for _, _, gain in gains)]
    low, high = min(span), max(span)

    def place(gain: float) -> float:
        return left + PANEL_WIDTH * math.log(gain / low) / math.log(high / low)

    bottom = TOP + ROW * len(names)
    heading = f"{title}: times as fast as flatc's object API"
    yield _text(left + PANEL_WIDTH / 2, TOP - 24, heading, "middle")
    for y in range(TOP, bottom, ROW):
        yield f'<path d="M{left} {y}h{PANEL_WIDTH}" stroke="#eee"/>'
    for tick in (tick for tick in TICKS if tick <= high):
        yield f'<path d="M{place(tick):.1f} {TOP - 12}V{bottom}" stroke="#ccc"/>'
        yield _text(place(tick), bottom + 16, f"{tick}×", "middle")
    for row, peer, gain in gains:
        yield _dot(place(gain), TOP + ROW * row, peer)


def _dot(x: float, y: float, peer: str) -> str:
    return f'<circle cx="{x:.1f}" cy="{y}" r="4.5" {STYLES[peer]}/>'


def _text(x: float, y: float, words: str, anchor: str) -> str:
    return f'<text x="{x:.1f}" y="{y}" text-anchor="{anchor}">{words}</text>'

"""Lays a plan's stages out in rows, from the inputs at the top to the output at the bottom."""

from collections import defaultdict
from dataclasses import dataclass

from slotbook._costs.period import Row

NODE_WIDTH, NODE_HEIGHT = 104, 46
_COLUMN, _ROW, _MARGIN = 112, 74, 6
_BOW = 75  # how far an edge swings out to pass the rows between its ends


@dataclass(frozen=True)
class Node:
    stage: Row
    x: float
    y: float


@dataclass(frozen=True)
class Edge:
    """`is_indirect` if stages that are not drawn lie on it."""

    path: str
    is_indirect: bool


@dataclass(frozen=True)
class Graph:
    nodes: list[Node]
    edges: list[Edge]
    width: float
    height: float


def lay_out(stages: list[Row], count: int) -> Graph:
    """Draws the first `count` stages."""
    drawn = stages[:count]
    inputs = _inputs(stages, len(drawn))
    readers = defaultdict(list)
    for place, sources in enumerate(inputs):
        for source in sources:
            readers[source].append(place)
    rows = _rows(drawn, readers)
    has_long_edge = any(
        not set(readers[place]) <= set(rows[level - 1]) for level, row in enumerate(rows) if level for place in row
    )
    width = max(map(len, rows)) * _COLUMN + 2 * (_MARGIN + (_BOW / 4 if has_long_edge else 0))
    nodes = {
        place: Node(
            drawn[place],
            width / 2 + (column - len(row) / 2) * _COLUMN + (_COLUMN - NODE_WIDTH) / 2,
            _MARGIN + level * _ROW,
        )
        for level, row in enumerate(reversed(rows))
        for column, place in enumerate(row)
    }
    edges = [
        Edge(_path(nodes[source], nodes[place]), is_indirect)
        for place, sources in enumerate(inputs)
        for source, is_indirect in sources.items()
        if nodes[source].y < nodes[place].y
    ]
    return Graph(list(nodes.values()), edges, width, (len(rows) - 1) * _ROW + NODE_HEIGHT + 2 * _MARGIN)


def _inputs(stages: list[Row], count: int) -> list[dict[int, bool]]:
    """For each drawn stage, the places of the drawn stages that feed it, and whether through others."""
    places = {stage.stage_id: place for place, stage in reversed(list(enumerate(stages))) if stage.stage_id is not None}
    found = []
    for start in range(count):
        sources: dict[int, bool] = {}
        seen, queue = {start}, [start]
        for place in queue:
            for source in (places[each] for each in stages[place].input_stages or () if each in places):
                if source not in seen:
                    seen.add(source)
                    if source < count:
                        sources[source] = place != start
                    else:
                        queue.append(source)
        found.append(sources)
    return [
        {source: is_indirect for source, is_indirect in sources.items() if not (is_indirect and source in beyond)}
        for sources, beyond in zip(found, (_further_up(each, found) for each in found), strict=True)
    ]


def _further_up(sources: dict[int, bool], inputs: list[dict[int, bool]]) -> set[int]:
    """The stages that feed these, at any distance. An indirect edge from one of them would only add clutter."""
    reached: set[int] = set()
    queue = list(sources)
    for place in queue:
        new = inputs[place].keys() - reached
        reached |= new
        queue += new
    return reached


def _rows(drawn: list[Row], readers: dict[int, list[int]]) -> list[list[int]]:
    """From the bottom up. A stage stands right above the highest of its readers, and in their order."""
    waiting = sorted(range(len(drawn)), key=lambda place: drawn[place].stage_id or 0)
    columns: dict[int, float] = {}
    rows = []
    while waiting:
        # Only a record in which stages read each other has none ready.
        row = [place for place in waiting if all(reader in columns for reader in readers[place])] or waiting[-1:]
        row.sort(key=lambda place: sum(columns.get(each, 0) for each in readers[place]) / (len(readers[place]) or 1))
        columns |= {place: column - len(row) / 2 for column, place in enumerate(row)}
        waiting = [place for place in waiting if place not in columns]
        rows.append(row)
    return rows


def _path(source: Node, target: Node) -> str:
    x1, y1, x2, y2 = source.x + NODE_WIDTH / 2, source.y + NODE_HEIGHT, target.x + NODE_WIDTH / 2, target.y
    if y2 - y1 < _ROW:
        return f"M{x1:g} {y1:g}L{x2 + max(-30, min(30, (x1 - x2) / 4)):g} {y2 - 1:g}"
    bow = (_BOW + 10) * (1 if x1 >= x2 else -1)
    return f"M{x1:g} {y1:g}C{x1 + bow:g} {y1 + 10:g} {x2 + bow:g} {y2 - 10:g} {x2 + bow / 4:g} {y2 - 1:g}"

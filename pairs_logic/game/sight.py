"""What can be seen on a board: its connection graph."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from .moves import Pair, Square
from .plain_game import Game
from .position import Position

if TYPE_CHECKING:
    import networkx as nx


@dataclass(frozen=True)
class Sight:
    pairs: list[Pair]
    at_once: int
    """The most pairs that could be taken with no number used twice."""
    alone: list[Square]
    """The numbers with no partner in sight."""


def connection_graph(position: Position) -> "nx.Graph[Square]":
    """A node for each live number, and an edge for each legal pair."""
    import networkx as nx

    game = Game(position)
    graph: nx.Graph[Square] = nx.Graph()
    for row, text in enumerate(game.rows, 1):
        for column, mark in enumerate(text, 1):
            if mark.isdigit():
                graph.add_node((row, column), number=int(mark))
    for pair in game.pairs():
        graph.add_edge(pair.first, pair.second, pair=pair)
    return graph


def look(position: Position) -> Sight:
    import networkx as nx

    graph = connection_graph(position)
    # Matching takes cubic time, and a board's graph is mostly small islands.
    islands = (
        graph.subgraph(component).copy()
        for component in nx.connected_components(graph)
        if len(component) > 1
    )
    return Sight(
        sorted(data["pair"] for *_, data in graph.edges(data=True)),
        sum(map(_most_at_once, islands)),
        sorted(nx.isolates(graph)),
    )


def _most_at_once(island: "nx.Graph[Square]") -> int:
    import networkx as nx

    taken: set[Square] = set()
    for square in sorted(island):
        if square not in taken and (free := set(island[square]) - taken):
            taken |= {square, min(free)}
    if len(taken) + 1 >= len(island):  # taking them in reading order leaves nothing to gain
        return len(taken) // 2
    return len(nx.max_weight_matching(island, maxcardinality=True))

"""Chooses the parts of the board that get a close-up."""

from collections.abc import Sequence

from pbem.engine import HexMap, View
from pbem.errors import PbemError
from pbem.render.maps.chart import with_route_marked
from pbem.render.maps.fronts import COLUMNS, Panel, draw_panel
from pbem.render.maps.hexart import draw_window
from pbem.render.maps.labels import place_label
from pbem.render.maps.overview import extent, is_charted
from pbem.render.maps.window import Window

# Columns, and depths in half hexes.
_SMALLEST = 5, 7
_LARGEST = 7, 9
_ASKED_FOR = 7, 11
_REGION = COLUMNS, 20
_NAMED_IN_CAPTION = 3


def close_ups(view: View, places: Sequence[str], most: int = 3) -> list[tuple[str, list[str]]]:
    """(caption, lines), that of the last place first. Places that are not on the map are passed over."""
    board = board_in_detail(view)
    if not board or not board.cells:
        return []
    if board.fronts:  # they are long enough, and show these places already
        return []
    whole = extent(board)
    groups: list[tuple[Window, list[str]]] = []

    def join(hex: str, needed: Window) -> bool:
        for index, (window, hexes) in enumerate(groups):
            wider = window.joined(needed)
            if wider.columns <= _LARGEST[0] and wider.depths <= _LARGEST[1]:
                groups[index] = wider, [*hexes, hex]
                return True
        return False

    for hex in dict.fromkeys(place for place in reversed(places) if place in board.cells):
        alone = Window.over(board.grid, [hex])
        with_neighbours = alone.with_margin(1, whole)
        if join(hex, with_neighbours):
            continue
        if len(groups) < most and not any(window.joined(alone) == window for window, _ in groups):
            groups.append((with_neighbours, [hex]))
        else:
            join(hex, alone)
    return [
        (
            _caption([place_label(board, hex) for hex in hexes]),
            draw_window(board, view.sides, window.grown_to(*_SMALLEST, whole)),
        )
        for window, hexes in groups
    ]


def close_up(view: View, place: str) -> list[str]:
    """Seven columns by five or six rows around one hex. On a board with fronts, its region comes first."""
    board = board_in_detail(view)
    if not board:
        return []
    near = draw_window(board, view.sides, window_at(board, place))
    if not board.fronts:
        return near
    region = window_at(board, place).grown_to(*_REGION, extent(board))
    return [*draw_panel(board, view.sides, Panel("The region", region)), "", *near]


def board_in_detail(view: View) -> HexMap | None:
    board = view.map if isinstance(view.map, HexMap) else None
    if board and board.fronts:
        return board
    return with_route_marked(board) if board and board.cells and is_charted(board) else board


def window_at(board: HexMap, place: str) -> Window:
    if place not in board.cells:
        raise PbemError(f"{place} is not on the map")
    return Window.over(board.grid, [place]).grown_to(*_ASKED_FOR, extent(board))


def _caption(labels: list[str]) -> str:
    if len(labels) > _NAMED_IN_CAPTION:
        labels = [*labels[: _NAMED_IN_CAPTION - 1], f"{len(labels) - _NAMED_IN_CAPTION + 1} more"]
    *others, last = labels
    return f"Around {', '.join(others)} and {last}" if others else f"Around {last}"

"""A wide board with roads and rivers in ASCII: one character for each hex, and one for each of its sides.

A hex's north-west and north-east sides lie left and right of it, and its three southern sides on the next line.
"""

from collections import Counter
from collections.abc import Iterator

from pbem.board import number
from pbem.engine import Feature, HexMap
from pbem.render.maps.labels import Sides, plain, stacks
from pbem.render.maps.window import Window

CHART_COLUMNS = 34  # with a row number at each end, they fit 76 characters
WAYSIDE = "o"  # featureless ground on the main route
STROKES = "/|\\"
_ROWS_BETWEEN_RULERS = 10


def main_route(board: HexMap) -> Feature | None:
    """The commonest feature that runs from hex to hex. It is drawn as lines, and the others by their glyphs."""
    routes = Counter(feature for _, _, feature in board.features if feature.through and feature.glyph)
    return max(routes, key=routes.__getitem__, default=None)


def ground_sign(glyph: str) -> str:
    """The middle of a ground's glyph."""
    glyph = plain(glyph).strip() or " "
    return glyph[len(glyph) // 2]


def chart(board: HexMap, sides: Sides, window: Window) -> Iterator[str]:
    marks = _marks(board, sides)
    span = range(2 * window.left - 1, 2 * window.right + 2)
    first, rows = window.top // 2, window.bottom // 2 - window.top // 2 + 1
    bands = -(-rows // _ROWS_BETWEEN_RULERS)
    breaks = {2 * (first + rows * band // bands) for band in range(1, bands)}
    ruler = list(_ruler(board, window))
    yield from ruler
    for depth in range(window.top, window.bottom + 1):
        if depth in breaks:
            yield from ruler
        yield f"{depth // 2:02} {''.join([marks.get((x, depth), ' ') for x in span])} {depth // 2:02}"
    yield from ruler


def _ruler(board: HexMap, window: Window) -> Iterator[str]:
    """The high columns, then the low. A column's second digit stands over its hexes."""
    for low in (False, True):
        columns = range(window.left, window.right + 1)
        numbers = (number(column, 0)[:2] if board.grid.is_low(column) == low else "  " for column in columns)
        yield f"   {''.join(numbers)}".rstrip()


def _marks(board: HexMap, sides: Sides) -> dict[tuple[int, int], str]:
    """By (twice the column, depth). A hexside lies half way between its hexes, rounded down the page."""
    centres = {hex: board.grid.centre(hex) for hex in board.cells}
    faces = {hex: ground_sign(cell.ground.glyph) for hex, cell in board.cells.items()}
    marks = {}
    main = main_route(board)
    drawn = [found for found in board.features if found[2].glyph and {found[0], found[1]} <= centres.keys()]
    for a, b, feature in sorted(drawn, key=lambda found: (found[2].through, found[2].width)):
        (west, west_depth), (east, east_depth) = sorted((centres[a], centres[b]))
        glyph = plain(feature.glyph)[0]
        if feature == main:
            glyph = STROKES[1 if west == east else 0 if east_depth < west_depth else 2]
            faces |= {hex: WAYSIDE for hex in (a, b) if not board.cells[hex].ground.fill.strip()}
        marks[west + east, (west_depth + east_depth + 1) // 2] = glyph
    faces |= {hex: plain(cell.site.sign) for hex, cell in board.cells.items() if cell.site}
    for hex, stack in stacks(board).items():
        faces[hex] = plain(sides[stack[0].seat].letter)[:1] if stack[0].seat else "?"
    return marks | {(2 * centres[hex][0], centres[hex][1]): face for hex, face in faces.items()}

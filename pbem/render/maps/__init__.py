"""A View's map: as an ASCII overview with its legend, as ASCII close-ups, and as a picture.

A view with no map gives empty results.
"""

from collections.abc import Sequence

from pbem.engine import Arrow, View
from pbem.render.maps.closeups import close_up, close_ups
from pbem.render.maps.legend import close_up_legend, legend
from pbem.render.maps.overview import overview

__all__ = ["close_up", "close_up_legend", "close_ups", "legend", "overview", "picture"]


def picture(view: View, arrows: Sequence[Arrow] = (), focus: Sequence[str] = ()) -> bytes:
    """A PNG under 300 KB. Of a board too large for that, the part around the focus, arrows and counters."""
    from pbem.render.maps.drawing.png import draw  # Pillow is slow to import

    return draw(view.map, view.sides, view.turn, arrows, focus) if view.map and view.map.cells else b""

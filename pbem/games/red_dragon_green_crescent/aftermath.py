"""What follows every Op and event: control, refuge, limits and VP."""

from pbem.engine import Referee
from pbem.games.red_dragon_green_crescent.arrivals import air_bases, displace
from pbem.games.red_dragon_green_crescent.entry import (
    overstacks,
    prc_excess,
    prc_on_map_a,
    prc_size,
    stack_size,
)
from pbem.games.red_dragon_green_crescent.events import modify_reinforcements
from pbem.games.red_dragon_green_crescent.losses import give_up
from pbem.games.red_dragon_green_crescent.score import score_control
from pbem.games.red_dragon_green_crescent.state import COALITION, CONTESTED, EURASIAN, SEATS, Game, enemy_of


def note_control(game: Game) -> None:
    game.last.update({area: seat for area, seat in game.controls().items() if seat in SEATS and seat})


def settle(game: Game, ref: Referee, *, prc_was_over: bool = False) -> None:
    box, controls = game.box, game.controls()
    for area, seat in controls.items():
        if seat and game.last.get(area) != seat and seat != CONTESTED:
            if game.last.get(area) or game.owner(area) != seat:
                ref.headline(f"The {seat.title()} side takes {box.name(area)}")
                ref.tell(f"The {seat.title()} side controls {box.name(area)} (3.2).", places=[area])
                ref.lost(enemy_of(seat), [area])
            game.last[area] = seat
    for id in _overrun(game, controls):
        side = game.side(id)
        if side in SEATS and controls[game.pieces[id].area] != side:  # 9.6
            displace(game, ref, id, air_bases(game, side, id), "has lost its base", "9.6")
    count = len(game.pieces)
    for area in box.stack_limited[game.scenario]:
        for seat, units, excess in overstacks(game, area):
            give_up(
                game,
                ref,
                seat,
                units,
                excess,
                f"{box.name(area)} is overstacked",
                "7.2",
                lambda id: stack_size(game, id),
            )
    while prc_was_over and (excess := prc_excess(game)):
        why = "The PRC has more units on Map A than its bases support"
        give_up(game, ref, EURASIAN, prc_on_map_a(game), excess, why, "9.13", lambda id: prc_size(game, id))
    if len(game.pieces) != count:
        controls = game.controls()
    score_control(game, ref, controls)
    _lasting_shocks(game, ref, controls)


def _overrun(game: Game, controls: dict[str, str | None]) -> list[str]:
    """The aircraft in areas that a side other than their own controls."""
    air, status, nation_of = game.box.of_kind("air"), game.status, game.box.nation_of
    return sorted(
        id
        for area, units in game.whereabouts.present.items()
        if area in controls and (seat := controls[area]) in SEATS
        for id in air.intersection(units)
        if status[nation_of[id]] != seat
    )


def _lasting_shocks(game: Game, ref: Referee, controls: dict[str, str | None]) -> None:
    if not game.options:
        return
    gulf = (area for area in controls if "gulf-state" in game.box.areas[area].tags)
    for option, marker, struck in (
        ("rd.v10", "microchips", controls.get("taiwan") in (EURASIAN, CONTESTED)),
        ("gc.v12", "petro-dollar", game.uses("gc.v12") and any(controls[area] == EURASIAN for area in gulf)),
    ):
        if struck and game.uses(option) and not game.has(marker):
            game.mark(marker)
            ref.tell(f"{game.box.options[option].name} ({option}).")
            modify_reinforcements(game, ref, COALITION, -1)

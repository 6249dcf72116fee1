"""Every order of the game. Those for logistics, diplomacy, the set-up and answers are defined here."""

from dataclasses import KW_ONLY
from typing import Annotated, Literal

from pbem.games.red_dragon_green_crescent.force_orders import (
    Aims,
    Airlift,
    Attack,
    Barrage,
    Clear,
    Drop,
    Gather,
    Invade,
    Launch,
    Marker,
    Mine,
    Move,
    Nation,
    OpId,
    Patrol,
    Places,
    Raid,
    Rebase,
    Shock,
    Strike,
    Subvert,
    Transit,
    Units,
)
from pbem.orders import Ahead, Order, Place, Unit

__all__ = [
    "OP_VERBS", "VERBS", "Airlift", "Attack", "Barrage", "Clear", "Counter", "Court", "Deploy", "Done",
    "Drop", "Fire", "Gather", "Intercept", "Invade", "Launch", "Lose", "Mine", "Move", "Nuke", "Pass",
    "Patrol", "Pick", "Play", "Raid", "Ready", "Rebase", "Reinforce", "Repair", "Replace", "Resolve",
    "Shock", "Spy", "Strike", "Subvert", "Swap", "Transit", "War",
]  # fmt: skip

PlacesAhead = Annotated[Places, Ahead]


class Reinforce(Order, verb="reinforce"):
    """Draw units from your pool (Ops L-1, L-2).

    `at` lists the places that you prefer for them. `hire` also brings in your contractors (18.10). With rd.v12,
    naming a lost Russian ship brings that back instead.
    """

    examples = ("reinforce", "reinforce at gwadar south-china")

    units: Units = ()
    _: KW_ONLY
    hire: Place | None = None
    at: PlacesAhead = ()


class Repair(Order, verb="repair"):
    """Restore a reduced ship or ground unit at one of your bases (Ops L-3, L-4)."""

    examples = ("repair us-cvn2",)

    units: Units


class Replace(Order, verb="replace"):
    """Bring back eliminated one-step units (Ops L-5 to L-7). `at` lists the places that you prefer."""

    examples = ("replace prc-sag1 prc-ss1",)

    units: Units
    _: KW_ONLY
    at: PlacesAhead = ()


class Court(Order, verb="court"):
    """Try to bring a neutral nation to your side (Ops I-1, I-5). `repeat` ends when it joins."""

    examples = ("court ru", "court phl repeat 3")

    nation: Nation


class War(Order, verb="war"):
    """Start the Korean War (Op I-2)."""

    examples = ("war korea",)

    war: Literal["korea"]


class Resolve(Order, verb="resolve"):
    """Roll on the table of a war that is under way (Ops I-3, I-4). `repeat` ends with the war."""

    examples = ("resolve korea", "resolve indo-pak")

    war: Literal["korea", "indo-pak"]


class Pick(Order, verb="pick"):
    """Draw a secret Hyperwar marker from the cup of a nation on your side (Op X-1)."""

    examples = ("pick prc",)

    nation: Nation


class Play(Order, verb="play"):
    """Spend a C4I marker for two Ops, or a Spec Ops marker against one unit ashore (Ops X-2, X-3).

    Under rdgc.v8, name a land area that you cannot see into, and choose the unit afterwards.
    """

    examples = ("play prc-c4i", "play us-specops at prc-ssm1")

    marker: Marker
    _: KW_ONLY
    at: Unit | Place | None = None


class Spy(Order, verb="spy"):
    """Try, once in the game, to learn the secret Eurasian objective (Op X-4)."""

    examples = ("spy",)


class Nuke(Order, verb="nuke"):
    """Make a nuclear strike (Ops X-5, X-6). It costs VP and may end the game in a draw.

    `fire` lists the enemy units to be hit first.
    """

    examples = ("nuke us at south-china",)

    nation: Nation
    _: KW_ONLY
    at: Place
    fire: Units = ()
    op: OpId | None = None


class Pass(Order, verb="pass"):
    """Use an Op to do nothing."""

    examples = ("pass",)


class Deploy(Order, verb="place"):
    """Choose where units start, arrive or take refuge (rules 3.1, 3.3.3, 9.6, 13, 14).

    A ship placed at a land area is astride it. At set-up, troops may start `aboard` an Amph, and some units in the
    `pool`; every unit stands in its usual place until you move it.
    """

    examples = ("place us-cvn2 at yellow-sea astride kyushu", "place prc-mar1 aboard prc-ls3")

    units: Units
    _: KW_ONLY
    at: Literal["pool", "aside"] | Place | None = None
    astride: Place | None = None
    aboard: Unit | None = None


class Swap(Order, verb="swap"):
    """At set-up, exchange a unit for another that the scenario allows in its place (rules 13.2, 14.2, 14.5, 18)."""

    examples = ("swap us-f35a for us-f22",)

    unit: Unit
    _: KW_ONLY
    for_: Unit


class Ready(Order, verb="ready"):
    """End your set-up, with your units where they stand. Alone, it takes the usual set-up."""

    examples = ("ready",)


class Done(Order, verb="done"):
    """End your set-up, as `ready` does."""

    examples = ("done",)


class Fire(Order, verb="fire"):
    """Name targets, when you are asked for them (rules 10.2, 10.5).

    Write firing units, `on`, and their target, as often as you need. A target alone goes to the first unit that is
    free. Units that you leave out choose as `standing targets` describes, so `fire` alone leaves it all to them.
    """

    examples = ("fire", "fire prc-ssn1 prc-ss1 on us-sag1 prc-cg1 on us-cvn1")

    aims: Aims = ()


class Intercept(Order, verb="intercept"):
    """Send up fighters of one base against enemy aircraft, when you are asked (Op A-7).

    `at` gives a target for each, in order.
    """

    examples = ("intercept jpn-f15b at prc-h6a", "intercept none")

    units: Literal["none"] | Units
    _: KW_ONLY
    at: Units = ()


class Counter(Order, verb="counter"):
    """Answer an enemy Op with an ASAT/BMD or Cyberwar marker, when you are asked (rule 12.2)."""

    examples = ("counter us-asat", "counter none")

    marker: Literal["none"] | Marker


class Lose(Order, verb="lose"):
    """Choose the units that a war table or a limit takes from you, when you are asked (rules 9.13, 11)."""

    examples = ("lose nk-corps1",)

    units: Units


OP_VERBS: tuple[type[Order], ...] = (
    *(Move, Transit, Attack, Strike, Raid, Invade, Shock, Rebase, Airlift, Drop, Subvert, Launch, Barrage),
    *(
        Patrol,
        Gather,
        Mine,
        Clear,
        Reinforce,
        Repair,
        Replace,
        Court,
        War,
        Resolve,
        Pick,
        Play,
        Spy,
        Nuke,
        Pass,
    ),
)
VERBS = (*OP_VERBS, Deploy, Swap, Ready, Done, Fire, Intercept, Counter, Lose)

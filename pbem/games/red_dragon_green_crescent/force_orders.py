"""The orders that move a force or make it fire. The verb and the units decide which Op of ops.csv a line is."""

from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY
from typing import Annotated, Literal

from pbem.orders import Ahead, Names, Order, Pattern, Place, Unit, Unknown, Unreadable


class _Attacker(Pattern):
    """A unit of an attack's force. People often write the target there instead: `invade taiwan with prc-ls1`."""

    def read(self, words: Sequence[str], names: Names) -> tuple[str, int]:
        try:
            return names.unit(words[0]), 1
        except Unknown as no_unit:
            try:
                place = names.place(words)[0]
            except Unknown:
                raise no_unit from None
        raise Unreadable(f'{place} is a place. After the verb write your units, and then "at {place}".')

    def spells(self, words: Iterable[str], names: Names) -> bool:
        return names.units.issuperset(words)


Attackers = tuple[Annotated[str, _Attacker("UNIT")], ...]
Units = tuple[Unit, ...]
Places = tuple[Place, ...]
OpId = Annotated[str, Pattern("OP", "an Op's number, such as a-3", r"[a-z]+-[0-9]+")]
Nation = Annotated[str, Pattern("NATION", "a nation's code, such as ru", r"[a-z][a-z-]*")]
Marker = Annotated[
    str, Pattern("MARKER", "a Hyperwar marker, such as prc-cyber", r"[a-z]+-(?:c4i|asat|cyber|specops)")
]
YesNo = Literal["yes", "no"]
Aims = tuple[Literal["on"] | Unit, ...]  # firing units, each run of them followed by its target
AimsAhead = Annotated[Aims, Ahead]


class Move(Order, verb="move"):
    """Move ships one zone, or troops one land area (Ops N-2, G-1, G-3, G-8, G-9, G-10, X-7).

    Ships may `load` troops from the area that they are astride, end `astride` a coast, and `unload` there; `land`
    puts all their troops ashore. A light brigade that moves to a zone goes At Sea. Against enemy troops, use
    `invade`. In the Green Crescent Campaign, `to exit` sends Coalition ships east from the Strait of Malacca.
    """

    examples = (
        "move prc-cv2 prc-sag4 to taiwan-strait",
        "move prc-ls1 to taiwan-strait load prc-mar-corps",
        "move us-mar1 to east-china-sea",
        "move us-mar1 land taiwan",
    )

    units: Units
    _: KW_ONLY
    to: Literal["exit"] | Place | None = None
    load: Units = ()
    astride: Place | None = None
    unload: Units = ()
    land: Place | None = None
    op: OpId | None = None


class Transit(Order, verb="transit"):
    """Sail two zones, through an ocean zone that holds no enemy ship (Op N-1)."""

    examples = ("transit us-cvn3 to south-china-sea via north-philippine-sea",)

    units: Units
    _: KW_ONLY
    to: Place
    via: Place | None = None


class Attack(Order, verb="attack"):
    """Fight a battle with ships or troops, moving there first if need be (Ops N-3 to N-5, G-1, G-2, J-1, J-3).

    `air` adds short range aircraft of one base, and `with` adds units that are there already. Ships that bombard
    from astride may `then` sail away. `fire` names targets, as in `help fire`; `play` spends a Cyberwar marker.
    `against` names a neutral whose ships are to be attacked, where the rules allow that (7.9.17, gc.v9).
    """

    examples = (
        "attack prc-ssn1 at central-pacific",
        "attack prc-cg1 prc-sag1 at taiwan air prc-j16a",
        "attack prc-ssn1 prc-ssn2 at mariana-sea fire prc-ssn1 on us-sag3",
    )

    units: Attackers
    _: KW_ONLY
    at: Place
    load: Units = ()
    with_: Units = ()
    air: Units = ()
    then: Place | None = None
    against: Nation | None = None
    play: Marker | None = None
    op: OpId | None = None
    fire: AimsAhead = ()


class Strike(Order, verb="strike"):
    """Strike with aircraft of one base, or from carriers (Ops A-3, A-4, A-5, N-6, X-8).

    Other surface ships named with carriers screen them. `fire` and `play` are as in `attack`.
    """

    examples = ("strike prc-j16a prc-jh7 at taiwan", "strike us-cvn2 us-sag2 at yellow-sea")

    units: Attackers
    _: KW_ONLY
    at: Place
    against: Nation | None = None
    play: Marker | None = None
    op: OpId | None = None
    fire: AimsAhead = ()


class Raid(Order, verb="raid"):
    """Strike with a few short range aircraft, which cannot be intercepted (Op A-2)."""

    examples = ("raid prc-j16a prc-j16b at taiwan",)

    units: Attackers
    _: KW_ONLY
    at: Place
    play: Marker | None = None
    fire: AimsAhead = ()


class Invade(Order, verb="invade"):
    """Land troops from Amphs or from At Sea, and fight (Ops J-2, J-4).

    Name the ships and At Sea units. They may first sail one zone, which `via` names. As many troops land as the area
    holds, or those that you `unload`. Only the air cushion flotilla may `load` in the same Op. Where you have troops
    ashore already, they may join `with` the attack, or `battle no` declines it.
    """

    examples = (
        "invade prc-ls1 prc-cg1 at taiwan air prc-j16a",
        "invade prc-acf at taiwan load prc-mar-corps",
    )

    units: Attackers
    _: KW_ONLY
    at: Place
    via: Place | None = None
    load: Units = ()
    unload: Units = ()
    with_: Units = ()
    air: Units = ()
    battle: YesNo | None = None
    play: Marker | None = None
    op: OpId | None = None
    fire: AimsAhead = ()


class Shock(Order, verb="shock"):
    """Make a supported land attack or an invasion in which all your units fire first (Op J-6)."""

    examples = ("shock prc-ls1 prc-cg1 at taiwan air prc-j16a",)

    units: Attackers
    _: KW_ONLY
    at: Place
    via: Place | None = None
    unload: Units = ()
    with_: Units = ()
    air: Units = ()
    fire: AimsAhead = ()


class Rebase(Order, verb="rebase"):
    """Fly aircraft of one place to a base that you control (Op A-1)."""

    examples = ("rebase us-f22 to kyushu",)

    units: Units
    _: KW_ONLY
    to: Place


class Airlift(Order, verb="airlift"):
    """Fly troops from one of your bases to another (Ops G-4, G-5).

    Where enemy troops stand, rule 10.1 may force a battle; `battle yes` chooses one.
    """

    examples = ("airlift us-inf1 to taiwan",)

    units: Units
    _: KW_ONLY
    to: Place
    battle: YesNo | None = None
    with_: Units = ()
    play: Marker | None = None
    op: OpId | None = None
    fire: AimsAhead = ()


class Drop(Order, verb="drop"):
    """Make an airborne or air assault move from a base (Ops G-6, G-7).

    `air` adds short range aircraft to its battle. Marine littoral regiments fly from an Amph, or go `aboard` one.
    """

    examples = ("drop prc-sf1 to spratly", "drop prc-abn-corps to taiwan air prc-j16a")

    units: Units
    _: KW_ONLY
    to: Place
    aboard: Unit | None = None
    battle: YesNo | None = None
    with_: Units = ()
    air: Units = ()
    play: Marker | None = None
    fire: AimsAhead = ()


class Subvert(Order, verb="subvert"):
    """Drop special forces into a neutral country, which may then join you and otherwise the enemy (Op J-5)."""

    examples = ("subvert prc-sf1 at palawan",)

    units: Attackers
    _: KW_ONLY
    at: Place
    battle: YesNo | None = None
    fire: AimsAhead = ()


class Launch(Order, verb="launch"):
    """Fire missile units or hypersonic weapons; nobody fires back (Ops G-11, A-6)."""

    examples = ("launch prc-ssm1 prc-ssm2 at taiwan", "launch prc-hs1 at central-pacific fire us-cvn1")

    units: Attackers
    _: KW_ONLY
    at: Place
    fire: AimsAhead = ()


class Barrage(Order, verb="barrage"):
    """Fire the one mass missile strike of Taiwan or North Korea (Ops G-12, G-13)."""

    examples = ("barrage twn at central-china",)

    nation: Nation
    _: KW_ONLY
    at: Place
    fire: AimsAhead = ()


class Patrol(Order, verb="patrol"):
    """Move a few submarines anywhere on one map, one zone each (Op N-7). Name a zone for each, in order."""

    examples = ("patrol us-ssn1 us-ssn3 to taiwan-strait yellow-sea",)

    units: Units
    _: KW_ONLY
    to: Places


class Gather(Order, verb="gather"):
    """Bring ships from neighbouring zones into one zone (Op N-8)."""

    examples = ("gather us-cvn2 us-cvn3 to central-pacific",)

    units: Units
    _: KW_ONLY
    to: Place


class Mine(Order, verb="mine"):
    """Try to mine the Persian Gulf with a ship that is there (Op N-9)."""

    examples = ("mine irn-fac",)

    units: Units


class Clear(Order, verb="clear"):
    """Try to clear mines from the Persian Gulf with surface ships that are there (Op N-10)."""

    examples = ("clear us-sag5",)

    units: Units

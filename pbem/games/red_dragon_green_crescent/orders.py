"""The orders. The verb and the units decide which Op of ops.csv a line is; `op` forces one."""

from dataclasses import KW_ONLY
from typing import Annotated, Literal

from pbem.orders import Ahead, Order, Pattern, Place, Unit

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
PlacesAhead = Annotated[Places, Ahead]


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

    units: Units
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

    units: Units
    _: KW_ONLY
    at: Place
    against: Nation | None = None
    play: Marker | None = None
    op: OpId | None = None
    fire: AimsAhead = ()


class Raid(Order, verb="raid"):
    """Strike with a few short range aircraft, which cannot be intercepted (Op A-2)."""

    examples = ("raid prc-j16a prc-j16b at taiwan",)

    units: Units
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

    units: Units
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

    units: Units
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

    units: Units
    _: KW_ONLY
    at: Place
    fire: AimsAhead = ()


class Launch(Order, verb="launch"):
    """Fire missile units or hypersonic weapons; nobody fires back (Ops G-11, A-6)."""

    examples = ("launch prc-ssm1 prc-ssm2 at taiwan", "launch prc-hs1 at central-pacific fire us-cvn1")

    units: Units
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

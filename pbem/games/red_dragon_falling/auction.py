"""5.2, 7.3: the auction for a turn's first action, in which the loser pays too."""

from random import Random

from pbem.engine import Auto, Papers, Question, Referee
from pbem.games.red_dragon_falling.mandate import deduct, end_at_zero
from pbem.games.red_dragon_falling.standing import Bid, StandingBid, StandingReserve
from pbem.games.red_dragon_falling.state import COMMUNIST, REBEL, SEATS, Game, enemy_of
from pbem.games.red_dragon_falling.words import opening, side
from pbem.orders import Illegal


def hold_auction(game: Game, ref: Referee) -> None:
    ref.heading(f"Turn {game.turn}")
    if game.turn == game.monsoon:
        ref.tell(
            "The monsoon has come: south of the Yangtze, hexes cost 1 more MF and attacks lose a step of odds."
        )
    _take_bids(game, ref)
    ref.lapse(Bid)
    bids, game.bids = game.bids, dict.fromkeys(SEATS, 0)
    for seat in SEATS:
        if bids[seat]:
            deduct(game, ref, seat, bids[seat], "pays its bid of")
    end_at_zero(game, ref)
    if any(bids.values()):
        game.acting = max(SEATS, key=bids.__getitem__)
        ref.tell(f"{opening(side(game.acting))} wins the auction, and acts first.")
    else:
        game.acting = _roll_off(ref)
    game.stage = "actions"


def _take_bids(game: Game, ref: Referee) -> None:
    """The side with more MHP speaks first. Staying silent then does not bar it from raising later."""
    seat = REBEL if game.mhp[REBEL] > game.mhp[COMMUNIST] else COMMUNIST
    if not _bid(game, ref, seat):
        seat = enemy_of(seat)
        if not _bid(game, ref, seat):
            return
    while _bid(game, ref, seat := enemy_of(seat)):
        pass


def _bid(game: Game, ref: Referee, seat: str) -> bool:
    if game.mhp[seat] <= game.bids[enemy_of(seat)]:
        return False
    if mhp := ref.ask(_bid_question(game, seat)).mhp:
        game.bids[seat] = mhp
        ref.tell(f"{opening(side(seat))} bids {mhp}.")
    return mhp > 0


def _roll_off(ref: Referee) -> str:
    while True:
        rolls = {seat: ref.roll(why=f"first action, {seat}") for seat in SEATS}
        low, high = sorted(rolls.values())
        if high > low:
            first = max(SEATS, key=rolls.__getitem__)
            ref.tell(f"Nobody bids. {opening(side(first))} rolls {high} against {low}, and acts first.")
            return first


def check_bid(game: Game, seat: str, order: Bid) -> None:
    """A ceiling for a later turn may be above the side's MHP, which income may raise by then."""
    if order.open and order.open > order.mhp:
        raise Illegal("5.2", f"An opening bid of {order.open} is above your ceiling", instead=Bid(order.open))
    if game.stage != "auction":
        return
    highest = game.bids[enemy_of(seat)]
    if order.mhp > game.mhp[seat]:
        raise Illegal("4.3", f"You cannot bid {order.mhp} with {game.mhp[seat]} MHP", instead=Bid(0))
    if 0 < order.mhp <= highest:
        raise Illegal("5.2", f"A bid must beat {highest}; bid 0 drops out", instead=Bid(highest + 1))


def _bid_question(game: Game, seat: str) -> Question[Bid]:
    highest, own, mhp = game.bids[enemy_of(seat)], game.bids[seat], game.mhp[seat]
    least = highest + 1

    def auto(papers: Papers) -> Auto[Bid] | None:
        once, always = papers.standing(Bid), papers.standing(StandingBid)
        source = once or always
        ceiling = source.mhp if source and source.mhp != "ask" else 0
        if ceiling < least:
            if always and always.asks and not (once and once.mhp == 0):
                return None
            return Auto(Bid(0), source)
        reserve = papers.standing(StandingReserve)
        most = min(ceiling, mhp - (reserve.mhp if reserve else 0))
        wanted = max(least, (once.open or 0) if once else 0)
        return Auto(Bid(min(wanted, most) if most >= least else 0), source)

    def draw(rng: Random) -> Bid:
        ceiling = least + rng.randrange(3)
        if ceiling >= mhp or rng.random() < 0.5:
            return Bid(0)
        return Bid(ceiling, open=rng.choice((None, ceiling)))

    state = f"The enemy has bid {highest}" if highest else "Nobody has bid"
    owed = f" You pay your last bid of {own} even if you drop out." if own else ""
    return Question(
        seat=seat,
        topic="bid",
        prompt=f"How high will you bid for the first action of turn {game.turn}? {state}, and you have {mhp} MHP.{owed}",
        takes=(Bid,),
        check=lambda order: check_bid(game, seat, order),
        default=lambda: Bid(0),
        draw=draw,
        examples=lambda: [Bid(0), *(Bid(bid) for bid in (least, least + 2) if bid < mhp)],
        interruption=True,
        auto=auto,
        change="bid 2",
    )

"""Rolls, open and secret (rules 2), and sealed texts (rules 4)."""

from pbem.engine import Referee
from pbem.games.table import orders
from pbem.games.table.dice import read_call
from pbem.games.table.piles import Deed
from pbem.games.table.state import Game, Secret
from pbem.games.table.words import named
from pbem.orders import Illegal

MOST_SEALED = 50  # lines of one seat, in one round
MOST_SECRETS = 200  # of one seat, not yet shown


def roll(game: Game, seat: str, order: orders.Roll) -> Deed:
    call = read_call(order.verb, order.call)
    about = f'{call.dice} for "{call.purpose}"'
    why = f"the dice of {seat}'s {about}"

    def openly(ref: Referee) -> None:
        result = call.throw(lambda count, sides: ref.roll_dice(count, why=why, sides=sides, seat=seat))
        ref.tell(f"{named([seat])} rolls {about}: {result}.")
        totals = ", ".join(one.rpartition(" ")[2] for one in result.split("; "))
        ref.headline(f'{named([seat])} rolls {totals} for "{call.purpose}"')

    def secretly(ref: Referee) -> None:
        result = call.throw(lambda count, sides: ref.roll_hidden(count, why=why, sides=sides))
        _keep(game, ref, Secret(seat, about, result), f"rolls {about} in secret")
        ref.tell(f"Only you see the result: {result}.", only=[seat])

    if isinstance(order, orders.RollSecret):
        _check_room(game, seat)
        return secretly
    return openly


def seal_note(game: Game, seat: str, order: orders.SealNote) -> Deed:
    _check_room(game, seat)
    return lambda ref: _keep(game, ref, Secret(seat, "", order.text), "seals a note")


def _check_room(game: Game, seat: str) -> None:
    if len(unshown(game, seat)) >= MOST_SECRETS:
        raise Illegal("2.3", f"A seat keeps at most {MOST_SECRETS} secrets. Show an old one first")


def _keep(game: Game, ref: Referee, secret: Secret, deed: str) -> None:
    game.secrets.append(secret)
    ref.tell(f"{named([secret.seat])} {deed}: it is secret {len(game.secrets)}.")


def unshown(game: Game, seat: str) -> list[int]:
    return [n for n, secret in enumerate(game.secrets, 1) if secret.seat == seat and not secret.shown]


def show(game: Game, seat: str, order: orders.ShowSecret) -> Deed:
    if order.number not in (mine := unshown(game, seat)):
        yours = ", ".join(map(str, mine)) or "none"
        raise Illegal("2.3", f"You have no secret {order.number} to show. Yours are: {yours}")

    def deed(ref: Referee) -> None:
        secret = game.secrets[order.number - 1]
        secret.shown = True
        if not secret.about:
            ref.reveal(seat, orders.SealNote(secret.text))
        ref.tell(f"{named([seat])}'s secret {order.number} was {in_words(secret)}.")

    return deed


def in_words(secret: Secret) -> str:
    return f"{secret.about}: {secret.text}" if secret.about else f'the note "{secret.text}"'


def seal(game: Game, seat: str, order: orders.Seal) -> Deed:
    if len(game.sealed.get(seat, ())) >= MOST_SEALED:
        raise Illegal("4.1", f"A seat seals at most {MOST_SEALED} lines before they are revealed")

    def deed(ref: Referee) -> None:
        game.sealed.setdefault(seat, []).append(order.text)
        if len(game.sealed[seat]) > 1:
            ref.tell(f"{named([seat])} seals a further line.")
        else:
            ref.tell(f"{named([seat])} seals orders. {sealing(game)}")
            ref.headline(f"{named([seat])} has sealed")

    return deed


def sealing(game: Game) -> str:
    if missing := [seat for seat in game.seats if seat not in game.sealed]:
        return f"Yet to seal: {named(missing)}."
    return "All have sealed, so any seat may write `reveal`."


def reveal(game: Game, seat: str, order: orders.Reveal) -> Deed:
    wanted = {seat, *map(game.seat, order.with_)} if order.with_ else set(game.seats)
    group = [one for one in game.seats if one in wanted]
    if missing := [one for one in group if one not in game.sealed]:
        raise Illegal(
            "4.2", f"Nothing is opened before all who take part have sealed. Yet to seal: {named(missing)}"
        )

    def deed(ref: Referee) -> None:
        game.ready[seat] = group
        waiting = [one for one in group if game.ready.get(one) != group]
        if waiting and group != game.seats:
            ref.tell(
                f"The orders of {named(group)} open when {named(waiting)} too asks for that, with `reveal with`."
            )
            return
        for one in group:
            _open(game, ref, one)
        game.ready = {one: others for one, others in game.ready.items() if wanted.isdisjoint(others)}
        ref.headline(f"the sealed orders of {named(group)} are open")
        if outside := [one for one in game.seats if one not in group]:
            ref.tell(
                f"Not opened with them: {named(outside)}. Whatever is sealed from now on comes after this."
            )

    return deed


def _open(game: Game, ref: Referee, seat: str) -> None:
    lines = game.sealed.pop(seat)
    for text in ref.hidden(lambda: tuple(lines), assume=tuple(["(not shown in a preview)"] * len(lines))):
        ref.reveal(seat, orders.Seal(text))
        ref.tell(f'{named([seat])} had sealed: "{text}"')

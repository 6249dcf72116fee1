"""`pbem games`"""

from pathlib import Path

import click

from pbem.cli._home import open_home
from pbem.daemon.clock import utc_now
from pbem.judge.reports import whose_move


@click.command("games")
@click.pass_obj
def command(config: Path) -> None:
    """List the judge's games."""
    with open_home(config) as home:
        office = home.judge.office(utc_now())
        games = office.games.ids()
        for game in games:
            match = office.glance(game)
            state = match.state
            standing = match.result_text() if state.result else whose_move(office, match, None)
            seats = (
                f"{seat}={match.addresses.get(seat, 'bot' if one.bot else 'open')}"
                for seat, one in state.seats.items()
            )
            click.echo(f"{game}  {state.ledger.terms.ruleset}  {state.turn}  {standing}  {' '.join(seats)}")
    if not games:
        click.echo("There are no games yet.", err=True)

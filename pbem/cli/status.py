"""`pbem status`"""

import click

from pbem.cli._home import open_home
from pbem.daemon.clock import utc_now
from pbem.daemon.survey import survey


@click.command("status")
@click.pass_context
def command(ctx: click.Context) -> None:
    """Show the queues, the last contacts and the mails set aside.

    The exit status is 1 if something needs the host.
    """
    with open_home(ctx.obj) as home:
        found = survey(home, utc_now())
    click.echo("NEEDS ATTENTION" if found.problems else "OK")
    for line in (*found.facts, *(f"Problem: {problem}" for problem in found.problems)):
        click.echo(line)
    ctx.exit(1 if found.problems else 0)

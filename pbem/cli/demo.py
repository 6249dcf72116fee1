"""`pbem demo`"""

import textwrap
import threading
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path
from random import Random

import click

from pbem.cli._options import chosen
from pbem.cli.audit import wording
from pbem.daemon.demo import GAME, JUDGE, PASSWORD, PLAYERS, BotGame, Player, running_judge, text_of
from pbem.daemon.postbox import Postbox
from pbem.engine.audit import audit
from pbem.engine.registry import working_rulesets
from pbem.proof.receipts import read_receipts

_PORT = click.IntRange(0, 65535)


@click.command("demo")
@click.option("--ruleset", help="The game to play. Default: the simplest.")
@click.option("--serve", is_flag=True, help="Leave the servers up, so that you can play the bot by mail.")
@click.option("--imap-port", type=_PORT, default=0, help="With --serve. Default: any free port.")
@click.option("--smtp-port", type=_PORT, default=0, help="With --serve. Default: any free port.")
def command(ruleset: str | None, serve: bool, imap_port: int, smtp_port: int) -> None:
    """Watch two bots play a game through real mail servers on this computer.

    It needs no account and no network. The mails and the record are saved under the current folder.
    """
    name = chosen(ruleset or working_rulesets()[0].name, "", ())[0].name
    if serve:
        _serve(name, imap_port, smtp_port)
    else:
        _watch(name)


def _watch(ruleset: str) -> None:
    folder = next(path for n in count(1) if not (path := Path(f"pbem-demo{f'-{n}' * (n > 1)}")).exists())
    folder.mkdir()
    with running_judge() as (servers, config), ExitStack() as stack:
        click.echo(f"IMAP is on {servers.host}:{servers.imap_port} and SMTP on port {servers.smtp_port}.")
        game = BotGame(servers, config, stack, Random())
        for number, (address, text) in enumerate(game.play(ruleset), 1):
            orders = textwrap.shorten(text.replace("\n", "; "), 60, placeholder=" ...")
            click.echo(f"{number:3} {address.partition('@')[0]:6}{orders}")
        record = game.match.record_text()
    (folder / f"{GAME}.jsonl").write_bytes(record.encode())
    for address, player in game.players.items():
        for number, raw in enumerate(player.mails, 1):
            (folder / f"{address.partition('@')[0]}-{number:03}.eml").write_bytes(raw)
    texts = [[text_of(raw) for raw in player.mails] for player in game.players.values()]
    _show("The first report", texts[1][1])
    _show("The last report", texts[1][-1])
    found = audit(record, [receipt for mails in texts for text in mails for receipt in read_receipts(text)])
    _show("The audit", "\n".join(wording(f"{GAME}.jsonl", found)))
    click.echo(f"\nThe {sum(map(len, texts))} mails of the judge and the record are in {folder.absolute()}")
    click.echo("A mail program opens the .eml files, which have a picture of the map.")
    if not found.clean:
        raise SystemExit(1)


def _show(title: str, text: str) -> None:
    click.echo(f"\n{f' {title} ':#^76}\n\n{text}")


def _serve(ruleset: str, imap_port: int, smtp_port: int) -> None:
    with running_judge(imap_port, smtp_port) as (servers, _), suppress(KeyboardInterrupt):
        with Postbox(servers, PLAYERS[0]) as postbox:
            Player(postbox).write(f"new {ruleset} with bot")
        click.echo(
            "Add this account to a mail program on this computer:\n\n"
            f"  address and user  {PLAYERS[0]}\n"
            f"  password          {PASSWORD}\n"
            f"  IMAP              {servers.host}, port {servers.imap_port}, no encryption\n"
            f"  SMTP              {servers.host}, port {servers.smtp_port}, no encryption\n\n"
            f"An invitation from {JUDGE} to play the bot is in its inbox: reply `accept`.\n"
            f"{PLAYERS[1]} has the same password, for a game between two.\n"
            "Ctrl-C stops the servers, and forgets the mail and the games."
        )
        while True:
            threading.Event().wait(1)  # briefly, since on Windows a long wait does not hear Ctrl-C

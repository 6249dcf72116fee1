"""A host at a terminal and players at their mail programs. They reach the judge only as real ones could."""

import imaplib
import os
import re
import select
import smtplib
import subprocess
import sys
from contextlib import contextmanager, suppress
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import make_msgid
from pathlib import Path

from tests.judge.club import Letter
from tests.system.servers import HOST, PASSWORD, until


class Host:
    def __init__(self, folder, servers, address, director, imap, smtp):
        """Sets a judge up as docs/hosting.md says. `imap` and `smtp` name each server's security."""
        self.folder, self.log, self.password = folder, folder / "pbem.log", PASSWORD
        flags = ["--address", address, "--own-mailbox", "--host", "*@pbem.test", "--director", director]
        for name, way, ports in (("imap", imap, servers.imap), ("smtp", smtp, servers.smtp)):
            flags += [f"--{name}-host", HOST, f"--{name}-port", str(ports[way]), f"--{name}-security", way]
        self.pbem("init", *flags)
        self.add_setting("imap", "poll_seconds = 1")  # Junk is looked at only when polling

    def add_setting(self, section, line):
        file = self.folder / "config.toml"
        file.write_text(file.read_text().replace(f"\n[{section}]\n", f"\n[{section}]\n{line}\n"))

    def trust(self, ca_file):
        for section in ("imap", "smtp"):
            self.add_setting(section, f"ca_file = '{ca_file}'")

    def pbem(self, *words, status=0):
        with self._start(*words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
            try:
                said = process.communicate(timeout=120)[0]
            finally:
                process.kill()
        assert process.returncode == status, said
        return said

    @contextmanager
    def running(self):
        """`pbem run`, which SIGTERM must end cleanly."""
        with self._start("run", "--log", self.log) as process:
            try:
                until(lambda: self.log.exists() and "is running" in self.log.read_text(), "the judge")
                yield process
                process.terminate()
                assert process.wait(60) == 0
            finally:
                process.kill()
                print(self.log.read_text())
        log = self.log.read_text()
        assert log.endswith("Stopped\n") and "ERROR" not in log and PASSWORD not in log

    def _start(self, *words, **pipes):
        environment = {**os.environ, "PBEM_PASSWORD": self.password}
        environment.pop("PBEM_CONFIG", None)
        command = [sys.executable, "-m", "pbem", *words]
        return subprocess.Popen(command, cwd=self.folder, env=environment, **pipes)


def peak_megabytes(process):
    return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]) // 1000


class Account:
    def __init__(self, servers, address):
        self.servers, self.address, self.mails = servers, address, []
        self.log_in()

    def log_in(self):
        port, context = self.servers.imap["tls"], self.servers.context()
        self._imap = imaplib.IMAP4_SSL(HOST, port, ssl_context=context, timeout=60)
        self._imap.login(self.address, PASSWORD)

    def close(self):
        self._imap.logout()

    def count(self, folder):
        status, (count,) = self._imap.select(folder, readonly=True)
        return int(count) if status == "OK" else 0

    def count_from(self, sender, folder):
        self._imap.select(folder, readonly=True)
        return len(self._imap.search(None, "FROM", sender)[1][0].split())

    def copy_all(self, source, target):
        self._imap.select(source)
        assert self._imap.copy("1:*", target)[0] == "OK"

    def uid_validity(self):
        return self._imap.status("INBOX", "(UIDVALIDITY)")[1]

    def fetch(self):
        for number in range(len(self.mails), self.count("INBOX")):
            self.mails.append(Letter(self._imap.fetch(str(number + 1), "(BODY.PEEK[])")[1][0][1]))
        return self.mails

    def await_mail(self, wanted, what):
        return until(lambda: next(filter(wanted, self.fetch()), None), f"{self.address} to get {what}")

    def answer_to(self, message_id):
        return self.await_mail(lambda mail: mail.message["In-Reply-To"] == message_id, "an answer")

    def send(self, raw, to):
        """Returns the judge's answer."""
        port, context = self.servers.smtp["tls"], self.servers.context()
        with smtplib.SMTP_SSL(HOST, port, "localhost", context=context, timeout=60) as smtp:
            smtp.login(self.address, PASSWORD)
            smtp.sendmail(self.address, [to], raw)
        return self.answer_to(re.search(rb"^Message-ID:\s+(<.*>)", raw, re.MULTILINE)[1].decode())

    def write(self, text, to, replying=None, photo=b""):
        mail = EmailMessage(SMTP)
        mail["From"], mail["To"], mail["Message-ID"] = self.address, to, make_msgid(domain="pbem.test")
        mail["Subject"] = f"Re: {replying.subject}" if replying else "a game"
        mail.set_content(text)
        if photo:
            mail.add_attachment(photo, "image", "jpeg", filename="board.jpg")
        return self.send(mail.as_bytes(), to)

    def reply_with_mutt(self, text, folder):
        """Mutt opens the inbox on a terminal, replies to the last mail with a quote, and sends."""
        known = len(self.fetch())
        (folder / "typed").write_text(f"{text}\n\n")
        (folder / "editor").write_text('cat typed "$1" >draft && cp draft "$1"\n')
        user = self.address.replace("@", "%40")
        # Mutt checks a certificate against a name, and never against a numeric address.
        (folder / "muttrc").write_text(f"""
            set from={self.address} realname=Player hostname=pbem.test
            set spoolfile=imaps://{user}@localhost:{self.servers.imap["tls"]}/INBOX imap_pass={PASSWORD}
            set smtp_url=smtp://{user}@localhost:{self.servers.smtp["starttls"]} smtp_pass={PASSWORD}
            set ssl_force_tls ssl_ca_certificates_file={self.servers.ca_file}
            set editor="sh editor" fast_reply include=yes abort_unmodified=no copy=no
            set folder={folder} sort=mailbox-order move=no quit=yes sleep_time=0
            push <last-entry><reply><send-message><exit>
        """)
        _on_a_terminal(["mutt", "-n", "-F", "muttrc"], folder)
        return until(lambda: self.fetch()[known:], "an answer to mutt's reply")[0]


def _on_a_terminal(command, folder):
    ours, theirs = os.openpty()
    environment, screen = {**os.environ, "HOME": str(folder), "TERM": "vt100"}, b""
    with open(ours, "rb", 0) as terminal:
        with open(theirs, "r+b", 0) as tty:
            process = subprocess.Popen(
                command,
                cwd=folder,
                env=environment,
                stdin=tty,
                stdout=tty,
                stderr=tty,
                start_new_session=True,
            )
        try:
            with suppress(OSError):  # how a terminal says that its program has left
                while select.select([terminal], [], [], 30)[0] and (drawn := terminal.read(4096)):
                    screen += drawn
            assert process.wait(5) == 0
        except BaseException:
            process.kill()
            process.wait()
            print(screen)
            raise

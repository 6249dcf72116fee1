"""Dovecot and Postfix, as .ci/mail-servers runs them."""

import socket
import ssl
import subprocess
import time
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import trustme

HOST = "127.0.0.1"
PASSWORD = "correct-horse"
_SCRIPT = Path(__file__).parents[2] / ".ci" / "mail-servers"


def until(look, what, seconds=60):
    """What `look` returns, once it is anything. The limit only keeps a failure from hanging."""
    end = time.monotonic() + seconds
    while not (found := look()):
        assert time.monotonic() < end, f"waited in vain for {what}"
        time.sleep(0.05)
    return found


@dataclass
class Servers:
    folder: Path
    imap: dict[str, int]  # ports, by the name of their security
    smtp: dict[str, int]

    @property
    def ca_file(self):
        return self.folder / "ca.pem"

    def context(self):
        return ssl.create_default_context(cafile=self.ca_file)

    def close_account(self, address):
        """Postfix still takes mail for it, and then bounces it."""
        users = self.folder / "users"
        kept = [line for line in users.read_text().splitlines(True) if not line.startswith(f"{address}:")]
        users.write_text("".join(kept))
        # Dovecot looks at the file at most once a second.
        command = ["doveadm", "-c", self.folder / "dovecot.conf", "user", address]
        until(lambda: subprocess.run(command, capture_output=True, timeout=60).returncode, "Dovecot")

    def start(self):
        ports = [str(side[way]) for side in (self.imap, self.smtp) for way in ("starttls", "tls")]
        subprocess.run([_SCRIPT, "start", self.folder, *ports], check=True, timeout=60)

    def stop(self):
        subprocess.run([_SCRIPT, "stop", self.folder], check=True, timeout=60)


@contextmanager
def real_servers(users):
    # Not pytest's folder, which only its owner may enter, and whose name is too long for a socket.
    with TemporaryDirectory(prefix="pbem-mail-") as name:
        folder, authority = Path(name), trustme.CA()
        folder.chmod(0o755)
        authority.cert_pem.write_to_path(folder / "ca.pem")
        authority.issue_cert(HOST, "localhost").private_key_and_cert_chain_pem.write_to_path(
            folder / "server.pem"
        )
        (folder / "users").write_text("".join(f"{user}:{{PLAIN}}{PASSWORD}\n" for user in users))
        (folder / "users").chmod(0o644)
        with ExitStack() as stack:
            free = [stack.enter_context(socket.create_server((HOST, 0))).getsockname()[1] for _ in range(4)]
        servers = Servers(folder, *({"starttls": a, "tls": b} for a, b in (free[:2], free[2:])))
        try:
            servers.start()
            yield servers
        finally:
            servers.stop()

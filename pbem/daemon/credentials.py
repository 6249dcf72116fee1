"""The password or token for one server, fetched anew for each login."""

import base64
import os
import subprocess

from pbem.config import Config, Server
from pbem.daemon.oauth import Tokens
from pbem.daemon.trouble import Trouble


class Credentials:
    def __init__(self, config: Config, server: Server) -> None:
        self._server = server
        self._tokens = Tokens(config.oauth, config.data) if config.oauth else None
        self._last = ""

    def secret(self) -> str:
        server = self._server
        if server.password_env:
            self._last = self._from_environment()
        elif server.password_command:
            self._last = self._from_command()
        elif self._tokens and not server.password:
            self._last = self._tokens.access_token()
        else:
            self._last = server.password
        return self._last

    def refused(self) -> None:
        if self._tokens:
            self._tokens.forget()

    def scrub(self, said: object) -> str:
        """A server that does not understand a login may quote it back."""
        text, user, secret = str(said), self._server.user, self._last
        if not secret:
            return text
        forms = (f"user={user}\1auth=Bearer {secret}\1\1", f"\0{user}\0{secret}", secret)
        encoded = [base64.b64encode(form.encode("utf-8", "replace")).decode() for form in forms]
        quoted = secret.replace("\\", "\\\\").replace('"', '\\"')
        for form in (*encoded, repr(quoted)[1:-1], quoted, repr(secret)[1:-1], secret):
            text = text.replace(form, "***")
        return text

    def _from_environment(self) -> str:
        name = self._server.password_env
        if value := os.environ.get(name, "").rstrip("\r\n"):
            return value
        # Hosts do put the password itself here by mistake.
        shown = f" ({name})" if name.isupper() and name.isidentifier() else ""
        raise Trouble(
            f"The environment variable that `{self._server.section}.password_env` names{shown} is not set. "
            "Set it to the password, or use `password`."
        )

    def _from_command(self) -> str:
        """Neither the command nor its output is ever shown: either may hold the secret."""
        command, key = self._server.password_command, f"`{self._server.section}.password_command`"
        try:
            result = subprocess.run(
                command,
                shell=isinstance(command, str),
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=60,
            )
        except subprocess.TimeoutExpired:
            raise Trouble(f"{key} did not end in a minute. It must not ask questions.") from None
        except OSError as error:
            raise Trouble(f"{key} could not be started: {error.strerror}.") from None
        lines = result.stdout.decode("utf-8-sig", "replace").splitlines()
        if result.returncode or not lines or not lines[0]:
            raise Trouble(f"{key} gave no password (exit status {result.returncode}). Try it by hand.")
        return lines[0]

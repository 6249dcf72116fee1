"""A drand relay on loopback, for the tests' own beacon."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.proof.own_beacon import NETWORK, signature_of


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        relay, (chain, _, round) = self.server, self.path.strip("/").split("/")
        relay.asked.append(int(round))
        if relay.mood == "silent":
            relay.closing.wait()
            return
        signature = signature_of(int(round) + (relay.mood == "lying"))
        body = {"garbled": "<html>", "deep": "[" * 4000}.get(relay.mood, json.dumps({"signature": signature}))
        self.send_response(
            {"down": 503, "moved": 302}.get(relay.mood, 200 if chain == NETWORK.chain_hash else 404)
        )
        self.send_header("Location", self.path)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        return


@contextmanager
def running_relay(mood="honest"):
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as relay:
        relay.mood, relay.asked, relay.closing = mood, [], threading.Event()
        relay.url = f"http://127.0.0.1:{relay.server_port}"
        threading.Thread(target=relay.serve_forever, args=[0.01]).start()
        try:
            yield relay
        finally:
            relay.closing.set()
            relay.shutdown()

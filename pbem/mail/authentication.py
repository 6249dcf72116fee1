"""What the judge's own provider says of a sender (RFC 8601).

A sender can write any header, so one counts only by its authserv-id or by its place among the Received lines.
"""

import re
from collections.abc import Sequence
from typing import Literal

from pbem.mail.addresses import structure

Verdict = Literal["pass", "fail", "none"]
Headers = Sequence[tuple[str, str]]

_RESULTS = "authentication-results"
_PAIR = re.compile(r"(?<!\S)([\w.-]+)(?:/\d)? ?= ?(\S*)")
_BY = re.compile(r"\bby ([\w.-]+)")
_MICROSOFT_HOP = re.compile(
    r"from \S+\.(?:outlook|office365)\.com \((?:2603:10[0-9a-f:.]+|10\.[\d.]+|::1)\) by \S+\.(?:outlook|office365)\.com "
)
_SENDERS_OWN = {"from", "to", "subject", "date", "message-id", "dkim-signature", "mime-version"}
# This server always writes its results, and puts them under its Received line.
_WRITES_BELOW = "mx.google.com"


def topmost_id(headers: Headers) -> str | None:
    return next((_authserv_id(value) for name, value in headers if name == _RESULTS), None)


def verdict(headers: Headers, sender: str, provider: str | None) -> Verdict:
    domain = sender.rpartition("@")[2]
    results = [result for header in _trusted(headers, provider or "") for result in _results(header)]
    if not domain:
        return "none"
    dmarc = {result for method, result, of in results if method == "dmarc" and of in ("", domain)}
    dkim = {result for method, result, of in results if method == "dkim" and _aligned(of, domain)}
    spf = {result for method, result, _ in results if method == "spf"}
    if "fail" in dmarc:
        return "fail"
    if "pass" in dmarc or "pass" in dkim:
        return "pass"
    if "fail" in spf or ("fail" in dkim and "pass" not in spf):
        return "fail"
    return "fail" if any(r[1] == "fail" and r[0] in ("compauth", "dmarc") for r in results) else "none"


def _trusted(headers: Headers, provider: str) -> list[str]:
    found = [(at, value) for at, (name, value) in enumerate(headers) if name == _RESULTS]
    if provider:
        found = [(at, value) for at, value in found if _same_server(_authserv_id(value), provider)]
    if not found:
        return []
    entry = _entry(headers)
    if provider:
        # Each of a provider's filters may add a header, but below the entry only the first can be vouched for.
        return [found[0][1], *(value for at, value in found[1:] if at < entry)]
    at, value = found[0]
    by = _BY.search(structure(headers[entry][1])[0]) if entry < at else None
    if at < entry or (by and by[1] == _WRITES_BELOW == _authserv_id(value)):
        return [value]
    return []


def _entry(headers: Headers) -> int:
    """The index of the header at which the provider's own lines end, erring upwards."""
    for at, (name, value) in enumerate(headers):
        if name in _SENDERS_OWN:
            return at
        if name == "received" and value.lower().startswith("from "):
            local = re.search(r" by \S+ +with LMTP", structure(value)[0])
            if not local and not _MICROSOFT_HOP.match(value.lower()):
                return at
    return len(headers)


def _authserv_id(header: str) -> str:
    first = structure(header)[0].partition(";")[0].lower().split()
    return first[0] if first and "=" not in first[0] else ""


def _same_server(found: str, provider: str) -> bool:
    """Providers number their servers (mx1, mx2), so digits in the first label may differ."""
    provider = provider.strip().lower()
    (host, _, domain), (wanted, _, wanted_domain) = found.partition("."), provider.partition(".")
    numbered = (
        "." in domain and domain == wanted_domain and re.sub(r"\d", "", host) == re.sub(r"\d", "", wanted)
    )
    return found == provider or found.endswith("." + provider) or numbered


def _results(header: str) -> list[tuple[str, str, str]]:
    """Method, result, and the domain that it speaks of."""
    header = re.sub(r'(header\.(?:d|i|from)=)"([\w.@-]*)"', r"\1\2", header.lower())
    found = []
    for clause in structure(header)[0].split(";"):
        if pairs := _PAIR.findall(clause):
            facts = dict(reversed(pairs))
            of = facts.get("header.from") or facts.get("header.d") or facts.get("header.i", "")
            found.append((*pairs[0], of.rpartition("@")[2]))
    return found


def _aligned(signer: str, domain: str) -> bool:
    return signer == domain or (
        "." in signer and (domain.endswith("." + signer) or signer.endswith("." + domain))
    )

"""A host who holds the signing key, and makes every hash and signature of a rewritten record good."""

import json

from pbem.proof import Signer, sha


def forged(lines):
    texts, prev, renumbered = [], "", {line["n"]: n for n, line in enumerate(lines, 1)}
    for n, line in enumerate(lines, 1):
        line = {**line, "n": n, "prev": prev}
        line.update({name: renumbered[line[name]] for name in ("seal", "line") if name in line})
        line.update({"seals": [renumbered[seal] for seal in line["seals"]]} if "seals" in line else {})
        if line["kind"] == "head":
            line["signature"] = Signer(bytes(32)).sign_head("g", n, prev)
        texts.append(json.dumps(line))
        prev = sha(texts[-1])
    return "\n".join(texts)

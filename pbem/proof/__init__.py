"""Dice that can be proved, and the signed record that holds them."""

from pbem.proof import record
from pbem.proof.check import Checked
from pbem.proof.dice import CHAIN_LENGTH, Chain, faces_of, salt_of, seal_of, sha
from pbem.proof.ledger import Chains, Ledger, LedgerState, NoDice, Terms
from pbem.proof.record import Flaw
from pbem.proof.signing import Signer

__all__ = [
    "CHAIN_LENGTH",
    "Chain",
    "Chains",
    "Checked",
    "Flaw",
    "Ledger",
    "LedgerState",
    "NoDice",
    "Signer",
    "Terms",
    "faces_of",
    "record",
    "salt_of",
    "seal_of",
    "sha",
]

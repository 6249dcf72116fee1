"""A beacon whose key the tests hold. The `own_beacon` fixture pins it in place of quicknet's."""

from dataclasses import replace

from py_arkworks_bls12381 import G2Point, Scalar

from pbem.proof import beacon

_SECRET = Scalar(20270301)
NETWORK = replace(beacon.QUICKNET, public_key=bytes((G2Point() * _SECRET).to_compressed_bytes()).hex())


def signature_of(round):
    return bytes((beacon.message_of(round) * _SECRET).to_compressed_bytes()).hex()

"""Decodes frames with canmatrix. Each line of input is a message's name and its data in hex; each of output its raw signals."""

import struct
import sys

import canmatrix.formats


def bits(decoded: canmatrix.DecodedSignal) -> int:
    size = decoded.signal.size
    if decoded.signal.is_float:
        return int.from_bytes(struct.pack(">f" if size == 32 else ">d", decoded.raw_value), "big")
    return int(decoded.raw_value) % (1 << size)


database = canmatrix.formats.loadp_flat(sys.argv[1])
for line in sys.stdin:
    name, data = line.split()
    signals = database.frame_by_name(name).decode(bytearray.fromhex(data))
    print("signals", *(f"{signal}={bits(decoded)}" for signal, decoded in signals.items()))

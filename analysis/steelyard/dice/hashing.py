"""The hash behind every roll, written once for Python's integers, NumPy's and the compiler's.

A key is two 32-bit words. There is no generator and no state: the same key and purpose always give
the same face, whatever was rolled before and on whichever thread.
"""

import hashlib
from typing import Any, TypeAlias

Word: TypeAlias = Any
"""An int, an array of unsigned integers, or a 32-bit register of a kernel."""
Key: TypeAlias = tuple[Word, Word]

MASK = 0xFFFFFFFF
SIGN = 0x80000000


def _mix(x: Word) -> Word:
    x = (x ^ x >> 16) * 0x7FEB352D & MASK
    x = (x ^ x >> 15) * 0x846CA68B & MASK
    return x ^ x >> 16


def _hash(first: Word, second: Word, address: Word) -> Word:
    return _mix(_mix(first + (address * 0x9E3779B9 & MASK) & MASK) ^ second)


def forked(key: Key, index: Word) -> Key:
    low = _hash(key[1], key[0], index)
    # Without the multiply and add, a key whose high word is 0 would roll only ones for purpose 0.
    return low, _mix((key[1] + low) * 0x2C1B3C6D + 0x297A2D39 & MASK)


def stepped(key: Key, index: Word) -> Key:
    """A key for the nth of a few repeats. It only moves the address that the hash starts from."""
    return key[0] * 0x2C1B3C6D + _mix(index + 0x297A2D39 & MASK) & MASK, key[1]


def bits(key: Key, purpose: Word) -> Word:
    """A random even word. A purpose's last three bits pick one base-6 digit of a hash that six can share."""
    shift = ((purpose & 1) * 5 + 1) * ((purpose >> 1 & 1) * 35 + 1) * ((purpose >> 2 & 1) * 1295 + 1)
    return _hash(key[0], key[1], purpose >> 3) * (shift * 2) & MASK


def face(key: Key, purpose: Word, sides: int) -> Word:
    """Faces rise with the word read as signed, since vector instructions compare signed words in one step."""
    return ((bits(key, purpose) ^ SIGN) * sides >> 32) + 1


def seed_key(seed: int) -> Key:
    digest = hashlib.blake2b(str(seed).encode(), digest_size=8).digest()
    return int.from_bytes(digest[:4], "little"), int.from_bytes(digest[4:], "little")


def trial_key(seed: int, trial: Word) -> Key:
    """The key of one trial, forked on both halves of its 64-bit number."""
    return forked(forked(seed_key(seed), trial >> 32), trial & MASK)

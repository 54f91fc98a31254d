"""FarmHash's Fingerprint64, an algorithm by Geoff Pike of Google. Its Python bindings all need a compiler on 3.14."""

from struct import unpack_from

_MASK = 2**64 - 1
_K0, _K1, _K2 = 0xC3A5C85C97CB3127, 0xB492B66FBE98F273, 0x9AE16A3B2F90404F
_BLOCK = 64

_Pair = tuple[int, int]


def fingerprint(content: bytes) -> int:
    """As a signed 64-bit integer."""
    size = len(content)
    rule = _up_to_16 if size <= 16 else _up_to_32 if size <= 32 else _up_to_64 if size <= _BLOCK else _in_blocks
    return int.from_bytes((rule(content, _K2 + 2 * size) & _MASK).to_bytes(8), signed=True)


# Sums and products may outgrow 64 bits. Only a shift to the right would notice, so the helpers mask before each.
def _rotated(number: int, bits: int) -> int:
    number &= _MASK
    return (number >> bits | number << 64 - bits) & _MASK


def _folded(number: int) -> int:
    number &= _MASK
    return number ^ number >> 47


def _mixed(first: int, second: int, factor: int) -> int:
    return _folded((second ^ _folded((first ^ second) * factor)) * factor) * factor & _MASK


def _mixed_four(a: int, b: int, c: int, d: int, offset: int, factor: int) -> _Pair:
    """The step that middling sizes share: a part-way value, and the hash."""
    partial = _rotated(a + b, 43) + _rotated(c, 30) + d
    return partial, _mixed(partial, a + _rotated(b + offset, 18) + c, factor)


def _up_to_16(content: bytes, factor: int) -> int:
    size = len(content)
    if size >= 8:
        head, tail = int.from_bytes(content[:8], "little") + _K2, int.from_bytes(content[-8:], "little")
        return _mixed(_rotated(tail, 37) * factor + head, (_rotated(head, 25) + tail) * factor, factor)
    if size >= 4:
        head, tail = int.from_bytes(content[:4], "little"), int.from_bytes(content[-4:], "little")
        return _mixed(size + (head << 3), tail, factor)
    if size:
        return _folded((content[0] + (content[size // 2] << 8)) * _K2 ^ (size + (content[-1] << 2)) * _K0) * _K2
    return _K2


def _up_to_32(content: bytes, factor: int) -> int:
    head, tail = unpack_from("<2Q", content), unpack_from("<2Q", content, -16)
    return _mixed_four(head[0] * _K1, head[1], tail[1] * factor, tail[0] * _K2, _K2, factor)[1]


def _up_to_64(content: bytes, factor: int) -> int:
    head, tail = unpack_from("<4Q", content), unpack_from("<4Q", content, -32)
    lead = head[0] * _K2
    partial, outer = _mixed_four(lead, head[1], tail[3] * factor, tail[2] * _K2, _K2, factor)
    inner = (partial + tail[0]) * factor, (outer + tail[1]) * factor
    return _mixed_four(head[2] * factor, head[3], *inner, lead, factor)[1]


def _in_blocks(content: bytes, _: int) -> int:
    y = 81 * _K1 + 113
    x, z = 81 * _K2 + int.from_bytes(content[:8], "little"), _folded(y * _K2 + 113) * _K2
    v = w = (0, 0)
    whole_blocks, last_index = divmod(len(content) - 1, _BLOCK)
    factor, weight = _K1, 1
    # The last block is the last 64 bytes, so it may overlap the one before.
    for start in (*range(0, whole_blocks * _BLOCK, _BLOCK), -_BLOCK):
        if start < 0:
            factor, weight = _K1 + 2 * (z & 0xFF), 9
            w = w[0] + last_index, w[1]
            v = v[0] + w[0], v[1]
            w = w[0] + v[0], w[1]
        words = unpack_from("<8Q", content, start)
        x = _rotated(x + y + v[0] + words[1], 37) * factor ^ w[1] * weight
        y = _rotated(y + v[1] + words[6], 42) * factor + v[0] * weight + words[5]
        z = _rotated(z + w[0], 33) * factor
        v, w = _absorbed(words[:4], v[1] * factor, x + w[0]), _absorbed(words[4:], z + w[1], y + words[2])
        x, z = z, x
    return _mixed(_mixed(v[0], w[0], factor) + _folded(y) * _K0 + z, _mixed(v[1], w[1], factor) + x, factor)


def _absorbed(words: tuple[int, ...], first: int, second: int) -> _Pair:
    first += words[0]
    total = first + words[1] + words[2]
    return total + words[3] & _MASK, _rotated(second + first + words[3], 21) + _rotated(total, 44) + first & _MASK

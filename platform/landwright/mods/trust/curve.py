"""Whether 32 bytes can be an Ed25519 public key, which `cryptography` does not tell.

The arithmetic is RFC 8032's. It only catches mistyped keys, and never meets a secret.
"""

_P = 2**255 - 19
_ORDER = 2**252 + 27742317777372353535851937790883648493
_D = -121665 * pow(121666, -1, _P) % _P

_Point = tuple[int, int, int, int]


def is_public_key(raw: bytes) -> bool:
    """True of every real key, and of one in 16 other strings."""
    y = int.from_bytes(raw, "little") % 2**255  # the top bit is x's sign, and either will do
    square = (y * y - 1) * pow(_D * y * y + 1, -1, _P) % _P
    x = pow(square, (_P + 3) // 8, _P)
    if x * x % _P != square:
        x = x * pow(2, (_P - 1) // 4, _P) % _P
    if y >= _P or not x or x * x % _P != square:
        return False
    point, total = (x, y, 1, x * y % _P), (0, 1, 1, 0)
    for bit in f"{_ORDER:b}":
        total = _sum(total, total)
        if bit == "1":
            total = _sum(total, point)
    return total[0] == 0 and total[1] == total[2]


def _sum(p: _Point, q: _Point) -> _Point:
    a, b = (p[1] - p[0]) * (q[1] - q[0]) % _P, (p[1] + p[0]) * (q[1] + q[0]) % _P
    c, d = 2 * p[3] * q[3] * _D % _P, 2 * p[2] * q[2] % _P
    e, f, g, h = b - a, d - c, d + c, b + a
    return e * f % _P, g * h % _P, f * g % _P, e * h % _P

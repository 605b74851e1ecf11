"""The chance of each running total below a limit, packed into one long integer.

Each total has a slot that holds its chance in fixed point. Multiplying two such integers then adds two
independent amounts, many times faster than a loop over lists would.
"""

from tangent_builder.dice.distribution import Distribution

_SLOT_BYTES = 15
_SLOT = 8 * _SLOT_BYTES
_POINT = 59
_KEPT = ((1 << (_SLOT - _POINT)) - 1).to_bytes(_SLOT_BYTES, "little")
CERTAIN_ZERO = 1 << _POINT


class Tally:
    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._mask = self._slots = 0

    def packed(self, amounts: Distribution) -> int:
        """The amounts are 0 or more."""
        below = amounts.chances[: max(self._limit - amounts.lowest, 0)]
        slots = [int(chance * CERTAIN_ZERO).to_bytes(_SLOT_BYTES, "little") for chance in below]
        return int.from_bytes(b"".join(slots), "little") << (_SLOT * amounts.lowest)

    def settled(self, products: int) -> int:
        """A product of two packed integers, or a sum of such, packed again without what reached the limit."""
        if (needed := min(products.bit_length() // _SLOT + 1, self._limit)) > self._slots:
            self._mask, self._slots = int.from_bytes(_KEPT * needed, "little"), needed
        return products >> _POINT & self._mask

    def bled(self, packed: int, amount: int) -> int:
        """Every total but 0 grows by the amount."""
        unhurt = packed & ((1 << _SLOT) - 1)
        grown = (packed - unhurt) << (_SLOT * min(amount, self._limit))
        return self.settled((unhurt + grown) << _POINT)

    def stopped_short(self, products: int) -> int:
        """As `settled`, but what reached the limit is kept just below it."""
        slots = products.bit_length() // _SLOT + 1
        whole, kept = products >> _POINT & int.from_bytes(_KEPT * slots, "little"), self.settled(products)
        over = (whole - kept) % ((1 << _SLOT) - 1)
        return kept + (over << (_SLOT * (self._limit - 1)))


def chance_of(packed: int) -> float:
    """All slots added up, as casting out nines adds digits."""
    return packed % ((1 << _SLOT) - 1) / CERTAIN_ZERO


def work_to_multiply(one: int, other: int) -> float:
    """Python multiplies by Karatsuba's method. A unit is about 50 ns."""
    short, long = sorted((one.bit_length() / _SLOT + 1, other.bit_length() / _SLOT + 1))
    return float(20 + long * short**0.585)

from decimal import Decimal

from slotbook._wording import to_the_cent


def test_half_a_cent_goes_away_from_zero():
    assert [to_the_cent(Decimal(amount)) for amount in ("3.125", "-1234.565")] == ["3.13", "-1,234.57"]

macros:
  - name: invoice_amount
    description: An amount in an invoice's currency, in a type whose sums are exact on both engines.
  - name: invoice_total
    description: The sum of such amounts, over the rows that meet a condition, in a group or a named window. It is 0 for none.
  - name: scaled
    description: An amount times a factor, to nine places. A factor of 1 changes no digit.
  - name: running_fractions
    description: The part of its partition's weight that comes before a row, and the part up to and with it.
  - name: exact_share
    description: >-
      A row's share of an amount, from `running_fractions`, or all of it where those are NULL. It is the difference of
      two rounded running totals, so the shares add up exactly.
  - name: even_share
    description: One of `count` even shares of an amount, numbered from 1. They add up exactly.
  - name: up_to
    description: The part of a gap that lies between 0 and a bound of either sign.
  - name: invoice_month_of
    description: A billing day's month, such as `2025-06`.
  - name: first_day_of_invoice
    description: The first day of such a month.
  - name: hours_of_invoice
    description: How many hours such a month has in the billing time zone, with its clock changes.
  - name: as_flat_fee
    description: What Google bills for a commitment that would cost this by the hour. It counts 730 hours in any month.
  - name: is_of_another_month
    description: Whether a row's `billing_date` is outside its `invoice_month`. A whole month has no date, and is not.
  - name: is_provisional
    description: Whether rows for a day may still arrive. With no day, whether they may for any day of the month.
  - name: causes_of_timing
    description: The branches of a CASE that put a gap in bytes or slots down to a correction, or to another invoice.
  - name: gaps_of_timing
    description: The branches of a CASE that say how much of the gap each of those causes accounts for.
  - name: rounding_of_cost
    description: How far the format of a bill's row can have moved its cost.

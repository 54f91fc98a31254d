macros:
  - name: billing_time_zone
    description: The name of the time zone in which Google's billing days begin and end. Its offsets must be whole hours.
  - name: chosen_day
    description: >-
      An end of the period, `slotbook_first_day` or `slotbook_last_day`: the session's variable, else the var, else NULL.
  - name: is_in_period
    description: Whether a billing day is in the period. Both ends are included, and one that is not chosen is open.

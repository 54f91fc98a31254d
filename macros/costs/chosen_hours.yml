macros:
  - name: may_touch_chosen_hours
    description: >-
      Internal. True for every job, unless `slotbook job` has set the session variable `slotbook_chosen_hours` to a list
      of hours. Then it is true at least for each job that ran in one of them. An hour's bill is shared among that
      hour's jobs alone, so a job that lies wholly in those hours costs exactly what it costs in the whole ledger. No
      other row can be relied on meanwhile.

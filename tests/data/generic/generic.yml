macros:
  - name: test_covers_all_time_once
    description: Each key's periods run from the beginning of time to its end, with no gap or overlap.
  - name: test_has_one_state_at_a_time
    description: Each state of an object ends where its next one begins, and the last never ends.

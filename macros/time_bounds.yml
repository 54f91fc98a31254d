macros:
  - name: beginning_of_time
    description: The start of a period that has always held. A real time, so that range joins need no NULL test.
  - name: end_of_time
    description: The end of a period that still holds.

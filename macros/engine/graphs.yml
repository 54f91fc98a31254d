macros:
  - name: reachable
    description: >
      A relation with each `node` of `starts`, and each that `edges` (`from_node`, `to_node`) lead to from there, once.
      Cycles are fine. If Spark still finds new nodes after 64 steps, it takes the end of every edge as reached.

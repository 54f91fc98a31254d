models:
  - name: view_access
    description: >
      Which views would BigQuery let this principal read? One row per view name, for `--as` and the current project,
      predicted from the latest loaded policies. It has no rows when no policy is loaded or no principal is set.
    columns:
      - name: view_name
        description: "The view, in upper case."
        data_tests: [unique]
      - name: decision
        description: >
          `allowed`, `denied`, or `unknown` where it depends on a group's members, a condition, or a role or placement
          that is not loaded.
      - {name: message, description: "The permission, the resource, and the grant that decides it or leaves it open."}

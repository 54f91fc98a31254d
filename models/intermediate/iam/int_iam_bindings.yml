models:
  - name: int_iam_bindings
    description: >
      Internal. One row per member and role in the latest policy of each project, folder and organization. An empty
      policy has one row with no role. Policies that are set aside are here too, with their `problem`.
    columns:
      - {name: batch, description: The load that brought the record.}
      - {name: file, description: The file's number in that batch.}
      - {name: position, description: "The record's place in the file, from 1."}
      - {name: resource, description: What the policy is set on.}
      - {name: ancestors, description: "The resource and those above it, as the policy's record lists them."}
      - {name: role, description: The role granted.}
      - {name: member, description: "To whom, such as `user:etl@example.com`."}
      - {name: has_condition, description: Whether the grant depends on a condition.}
      - {name: problem, description: Why the record is set aside. NULL for a good one.}

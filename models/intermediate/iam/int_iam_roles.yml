models:
  - name: int_iam_roles
    description: >
      Internal. One row per loaded role, as last defined, and one per definition that is set aside.
    columns:
      - {name: batch, description: The load that brought the record.}
      - {name: file, description: The file's number in that batch.}
      - {name: position, description: "The record's place in the file, from 1."}
      - {name: role, description: Its full name.}
      - {name: permissions, description: What it grants. Empty if it is disabled or deleted.}
      - {name: problem, description: Why the record is set aside. NULL for a good one.}

models:
  - name: stg_iam__roles
    description: >
      Internal. One row per loaded definition of a role, bare or inside an asset.
    columns:
      - {name: batch, description: The load that brought the record.}
      - {name: file, description: The file's number in that batch.}
      - {name: position, description: "The record's place in the file, from 1."}
      - {name: role, description: "Its full name, as bindings spell it."}
      - {name: observed_time, description: "The load's `--valid-from`, else the time of loading."}
      - {name: permissions, description: The permissions that it lists.}
      - {name: is_disabled, description: "Whether it is disabled or deleted, and so grants nothing."}
      - {name: problem, description: Why the record is set aside. NULL for a good one.}

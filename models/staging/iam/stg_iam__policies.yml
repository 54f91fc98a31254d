models:
  - name: stg_iam__policies
    description: >
      Internal. One row per IAM policy loaded from Cloud Asset Inventory.
    columns:
      - {name: batch, description: The load that brought the record.}
      - {name: file, description: The file's number in that batch.}
      - {name: position, description: "The record's place in the file, from 1."}
      - name: resource
        description: "The project, folder or organization that it is set on. NULL for any other kind of resource."
      - name: observed_time
        description: "The asset's update time, else the load's `--valid-from`, else the time of loading."
      - name: ancestors
        description: "The resource and those above it, nearest first. Empty where the record has none."
      - {name: bindings, description: Each role with its members and condition. NULL for an empty policy.}
      - {name: problem, description: Why the record is set aside. NULL for a good one.}

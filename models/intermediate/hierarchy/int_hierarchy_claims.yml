models:
  - name: int_hierarchy_claims
    description: >
      Internal. One row per file, resource and parent: what each hierarchy file says, and whether it can be believed.
      A file that gives a resource another parent than the store has for the same time is set aside whole. A record
      that cannot be read has a row of its own.
    columns:
      - {name: batch, description: The load that brought the file.}
      - {name: file, description: The file's number in that batch.}
      - {name: position, description: The place of an unreadable record. NULL on every other row.}
      - {name: valid_from, description: "The load's `--valid-from`, else the beginning of time."}
      - {name: resource, description: "`projects/ID` or `folders/NUMBER`."}
      - name: parent
        description: "`folders/NUMBER`, `organizations/NUMBER` or `none`. NULL where the file does not say."
      - {name: project_number, description: NULL where the file has none.}
      - {name: display_name, description: The name that people see.}
      - {name: problem, description: Why the record or its whole file is set aside. NULL for a believed claim.}

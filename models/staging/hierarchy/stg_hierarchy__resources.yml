models:
  - name: stg_hierarchy__resources
    description: >
      Internal. One row per loaded project, folder, ancestry chain or Cloud Asset Inventory asset, each reduced to
      the same thing: a resource and those of its ancestors that the record names.
    columns:
      - {name: batch, description: The load that brought the record.}
      - {name: file, description: The file's number in that batch.}
      - {name: position, description: "The record's place in the file, from 1."}
      - {name: valid_from, description: The load's `--valid-from`. NULL without that flag.}
      - name: lineage
        description: >
          Resource names, the resource first and then its ancestors, nearest first. A last element `none` says that
          the project has no parent.
      - {name: project_id, description: "NULL for a folder, and for a project that the record names by number alone."}
      - {name: project_number, description: NULL where the record has none.}
      - {name: display_name, description: The name that people see.}
      - {name: problem, description: Why the record is set aside. NULL for a good one.}

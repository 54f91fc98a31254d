seeds:
  - name: information_schema_views
    description: >-
      Which of BigQuery's views does slotbook have? One row per view name. Queries, region schemas and permissions all
      go by this list.
    columns:
      - {name: view_name, description: The name after INFORMATION_SCHEMA., data_tests: [unique]}
      - {name: mart, description: "The model that holds its rows, for all regions."}
      - name: scope
        description: Whose rows it shows, and so where the permission must be held.
        data_tests:
          - accepted_values:
              arguments:
                values: [project, folder, organization, admin_project, storage_project, storage_folder, storage_organization]
      - {name: permission, description: The IAM permission that BigQuery asks for. Spaces separate several.}

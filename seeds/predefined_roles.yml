seeds:
  - name: predefined_roles
    description: >
      One row per predefined or basic role and permission, for the eight permissions that the views ask for. A
      predefined role that is not here has none of them. From the permission tables in Google's "BigQuery IAM roles and
      permissions" (docs.cloud.google.com/bigquery/docs/access-control), as of August 2026.
    columns:
      - {name: role, description: The role's name., data_tests: [not_null]}
      - {name: permission, description: A permission that it includes., data_tests: [not_null]}

unit_tests:
  - name: a_grant_reaches_downward_and_a_group_cannot_be_known
    model: view_access
    overrides: {vars: {slotbook_principal: Lead@example.com}}
    given:
      - input: ref('information_schema_views')
        format: csv
        rows: |
          view_name,scope,permission
          JOBS,project,bigquery.jobs.listAll
          JOBS_BY_USER,project,bigquery.jobs.list
          JOBS_BY_ORGANIZATION,organization,bigquery.jobs.listAll
      - {input: "ref('int_iam_roles')", rows: []}
      - input: ref('predefined_roles')
        rows: [{role: roles/watcher, permission: bigquery.jobs.listAll}]
      - input: ref('int_iam_bindings')
        format: csv
        rows: |
          resource,role,member
          folders/2,roles/watcher,user:lead@example.com
          organizations/9,roles/watcher,group:staff@example.com
      - input: ref('int_scope_lineages')
        format: sql
        rows: |
          select *, false as may_be_in_any_folder, false as may_be_in_any_organization, false as may_be_any_project
          from (values
            ('project', 'projects/p', ['projects/p', 'folders/2', 'organizations/9']),
            ('organization', 'organizations/9', ['organizations/9'])
          ) as scopes (scope, resource, lineage)
    expect:
      format: csv
      rows: |
        view_name,decision
        JOBS,allowed
        JOBS_BY_USER,denied
        JOBS_BY_ORGANIZATION,unknown

  - name: a_view_that_needs_two_permissions_may_get_them_from_two_grants
    model: view_access
    overrides: {vars: {slotbook_principal: lead@example.com}}
    given:
      - input: ref('information_schema_views')
        format: csv
        rows: |
          view_name,scope,permission
          TABLE_STORAGE,storage_project,bigquery.tables.get bigquery.tables.list
          TABLE_STORAGE_BY_ORGANIZATION,storage_organization,bigquery.tables.get bigquery.tables.list
      - {input: "ref('int_iam_roles')", rows: []}
      - input: ref('predefined_roles')
        rows: [{role: roles/getter, permission: bigquery.tables.get}, {role: roles/lister, permission: bigquery.tables.list}]
      - input: ref('int_iam_bindings')
        format: csv
        rows: |
          resource,role,member
          organizations/9,roles/getter,user:lead@example.com
          projects/p,roles/lister,user:lead@example.com
      - input: ref('int_scope_lineages')
        format: sql
        rows: |
          select *, false as may_be_in_any_folder, false as may_be_in_any_organization, false as may_be_any_project
          from (values
            ('storage_project', 'projects/p', ['projects/p', 'organizations/9']),
            ('storage_organization', 'organizations/9', ['organizations/9'])
          ) as scopes (scope, resource, lineage)
    expect:
      format: csv
      rows: |
        view_name,decision
        TABLE_STORAGE,allowed
        TABLE_STORAGE_BY_ORGANIZATION,denied

unit_tests:
  - name: every_hierarchy_source_gives_a_lineage
    model: stg_hierarchy__resources
    given:
      - input: source('archive', 'hierarchy_resources')
        format: sql
        rows: |
          select
            1 as batch, 1 as file, position, record, 'us' as default_region, cast(null as string) as default_project,
            cast(null as timestamp) as valid_from, cast('2025-07-01' as timestamp) as loaded_at
          from (values
            (1, '{"projectId": "v1", "projectNumber": "11", "name": "Sales", "parent": {"type": "folder", "id":
              "2"}}'),
            (2, '{"name": "projects/12", "projectId": "v3", "parent": "organizations/9"}'),
            (3, '{"name": "folders/2", "parent": "folders/3", "displayName": "Data"}'),
            (4, '{"ancestor": [{"resourceId": {"type": "project", "id": "example.com:old"}}, {"resourceId":
              {"type": "folder", "id": "2"}}, {"resourceId": {"type": "organization", "id": "9"}}]}'),
            (5, '{"name": "//cloudresourcemanager.googleapis.com/projects/13", "ancestors": ["projects/13",
              "folders/2"], "resource": {"data": {"projectId": "asset"}}}'),
            (6, '{"name": "//bigquery.googleapis.com/projects/lake/datasets/d", "ancestors": ["projects/14",
              "organizations/9"]}'),
            (7, '{"name": "//storage.googleapis.com/bucket", "ancestors": ["projects/15", "folders/2"],
              "resource": {"data": {"projectId": "other"}}}'),
            (8, '{"name": "projects/16", "project_id": "snake", "parent": "folders/2"}')
          ) as records (position, record)
    expect:
      format: csv
      rows: |
        position,lineage,project_id,project_number,problem
        1,"[projects/v1, folders/2]",v1,11,
        2,"[projects/v3, organizations/9]",v3,12,
        3,"[folders/2, folders/3]",,,
        4,"[projects/example.com:old, folders/2, organizations/9]",example.com:old,,
        5,"[projects/13, folders/2]",asset,13,
        6,"[projects/14, organizations/9]",lake,14,
        7,"[projects/15, folders/2]",,15,
        8,"[projects/snake, folders/2]",snake,16,

  - name: only_a_whole_record_can_say_that_a_project_has_no_parent
    model: stg_hierarchy__resources
    given:
      - input: source('archive', 'hierarchy_resources')
        format: sql
        rows: |
          select
            1 as batch, 1 as file, position, record, 'us' as default_region, cast(null as string) as default_project,
            cast(null as timestamp) as valid_from, cast('2025-07-01' as timestamp) as loaded_at
          from (values
            (1, '{"projectId": "whole", "lifecycleState": "ACTIVE"}'),
            (2, '{"projectId": "cut", "projectNumber": "1"}'),
            (3, '{"ancestor": [{"resourceId": {"type": "project", "id": "alone"}}]}')
          ) as records (position, record)
    expect:
      format: csv
      rows: |
        position,lineage
        1,"[projects/whole, none]"
        2,[projects/cut]
        3,"[projects/alone, none]"

  - name: malformed_hierarchy_records_get_a_reason
    model: stg_hierarchy__resources
    given:
      - input: source('archive', 'hierarchy_resources')
        format: sql
        rows: |
          select
            1 as batch, 1 as file, position, record, 'us' as default_region, cast(null as string) as default_project,
            cast(null as timestamp) as valid_from, cast('2025-07-01' as timestamp) as loaded_at
          from (values
            (1, '{"name": "folders/two", "parent": "organizations/9"}'),
            (2, '{"projectId": "a", "projectNumber": "many"}'),
            (3, '{"projectId": "a", "parent": "projects/b"}'),
            (4, '{"ancestor": []}')
          ) as records (position, record)
    expect:
      format: csv
      rows: |
        position,problem
        1,"not a name like projects/ID, folders/NUMBER or organizations/NUMBER: folders/two"
        2,projectNumber is not an integer: many
        3,a project cannot be the parent of a project or folder
        4,"it names no project, folder or organization, and has no ancestors"

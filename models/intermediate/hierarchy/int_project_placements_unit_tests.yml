unit_tests:
  - name: a_project_follows_its_own_moves_and_its_folders
    model: int_project_placements
    given:
      - input: ref('int_hierarchy_claims')
        format: csv
        rows: |
          resource,project_number
          projects/a,11
          projects/a,
          projects/unplaced,12
      - input: ref('int_parent_periods')
        format: sql
        rows: |
          select
            resource, parent, cast(since as timestamp) as valid_from, cast(until as timestamp) as valid_to,
            cast(folder as bigint) as parent_folder_number, cast(organization as bigint) as parent_organization_id
          from (values
            ('projects/a', 'none', '1900-01-01', '2025-03-01', null, null),
            ('projects/a', 'folders/1', '2025-03-01', '9999-01-01', 1, null)
          ) as periods (resource, parent, since, until, folder, organization)
      - input: ref('int_folder_placements')
        format: csv
        rows: |
          folder_number,valid_from,valid_to,folder_numbers,organization_id
          1,1900-01-01,2025-06-01,[1],8
          1,2025-06-01,9999-01-01,"[1, 2]",
    expect:
      format: csv
      rows: |
        project_id,project_number,valid_from,valid_to,folder_numbers,organization_id,is_complete,has_no_organization
        a,11,1900-01-01,2025-03-01,[],,false,true
        a,11,2025-03-01,2025-06-01,[1],8,true,false
        a,11,2025-06-01,9999-01-01,"[1, 2]",,false,false
        unplaced,12,1900-01-01,9999-01-01,[],,false,false

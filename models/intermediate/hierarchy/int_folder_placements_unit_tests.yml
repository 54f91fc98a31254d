unit_tests:
  - name: a_folder_moves_with_its_ancestors
    model: int_folder_placements
    given:
      - input: ref('int_hierarchy_claims')
        format: csv
        rows: |
          resource
          folders/1
          folders/2
      - input: ref('int_parent_periods')
        format: sql
        rows: |
          select
            resource, parent, cast(since as timestamp) as valid_from, cast(until as timestamp) as valid_to,
            cast(folder as bigint) as parent_folder_number, cast(organization as bigint) as parent_organization_id
          from (values
            ('folders/1', 'folders/2', '1900-01-01', '9999-01-01', 2, null),
            ('folders/2', 'organizations/8', '1900-01-01', '2025-06-01', null, 8),
            ('folders/2', 'folders/3', '2025-06-01', '9999-01-01', 3, null)
          ) as periods (resource, parent, since, until, folder, organization)
    expect:
      format: csv
      rows: |
        folder_number,valid_from,valid_to,folder_numbers,organization_id
        1,1900-01-01,2025-06-01,"[1, 2]",8
        1,2025-06-01,9999-01-01,"[1, 2, 3]",
        2,1900-01-01,2025-06-01,[2],8
        2,2025-06-01,9999-01-01,"[2, 3]",
        3,1900-01-01,9999-01-01,[3],

  - name: a_cycle_ends_before_it_repeats
    model: int_folder_placements
    given:
      - input: ref('int_hierarchy_claims')
        format: csv
        rows: |
          resource
          folders/1
          folders/2
          folders/3
      - input: ref('int_parent_periods')
        format: sql
        rows: |
          select
            resource, parent, cast(since as timestamp) as valid_from, cast(until as timestamp) as valid_to,
            cast(folder as bigint) as parent_folder_number, cast(organization as bigint) as parent_organization_id
          from (values
            ('folders/1', 'folders/2', '1900-01-01', '9999-01-01', 2, null),
            ('folders/2', 'folders/1', '1900-01-01', '9999-01-01', 1, null),
            ('folders/3', 'folders/3', '1900-01-01', '9999-01-01', 3, null)
          ) as periods (resource, parent, since, until, folder, organization)
    expect:
      format: csv
      rows: |
        folder_number,folder_numbers,organization_id,has_cycle
        1,"[1, 2]",,true
        2,"[2, 1]",,true
        3,[3],,true

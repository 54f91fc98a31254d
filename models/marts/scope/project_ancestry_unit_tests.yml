unit_tests:
  - name: ancestry_is_the_newest_placement_if_that_is_whole
    model: project_ancestry
    given:
      - input: ref('int_project_placements')
        format: csv
        rows: |
          project_id,valid_to,organization_id,is_complete,has_no_organization
          moved,2025-06-01,1,true,false
          moved,9999-01-01,2,true,false
          alone,9999-01-01,,false,true
          half_known,9999-01-01,,false,false
    expect: {rows: [{project_id: moved, organization_id: 2}, {project_id: alone, organization_id: null}]}

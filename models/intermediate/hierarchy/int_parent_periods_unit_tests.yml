unit_tests:
  - name: the_earliest_placement_reaches_back_and_repeats_are_one_period
    model: int_parent_periods
    given:
      - input: ref('int_hierarchy_claims')
        format: csv
        rows: |
          resource,valid_from,parent,problem
          projects/a,2025-01-01,folders/1,
          projects/a,2025-02-01,folders/1,
          projects/a,2025-03-01,organizations/9,
          projects/a,2025-04-01,folders/7,contradicted
          projects/a,2025-05-01,folders/1,
    expect:
      format: csv
      rows: |
        parent,valid_from,valid_to
        folders/1,1900-01-01,2025-03-01
        organizations/9,2025-03-01,2025-05-01
        folders/1,2025-05-01,9999-01-01

anchors:
  - &at_noon {vars: {slotbook_as_of: "2025-07-01 12:00:00", slotbook_retention_days: 180}}
  - &in_folder_2
    input: ref('current_scope')
    rows:
      - {project_id: home, folder_number: 2, organization_key: 9,
         has_many_projects: false, has_many_folders: false, has_many_organizations: false}
  - &placed |
    job_id,project_id,folder_numbers,organization_key,creation_time,is_unfinished
    home,home,[2],9,2025-07-01,false
    below,other,"[1, 2]",9,2025-07-01,false
    top_level,other,[],9,2025-07-01,false
    left_behind,other,[2],8,2025-07-01,false
    on_the_last_day,home,[2],9,2025-01-02 12:00:00,false
    expired,home,[2],9,2025-01-02 11:59:59.999,false
    unfinished,home,[2],9,2024-01-01,true
  - &jobs {input: "ref('int_jobs_at_the_clock')", format: csv, rows: *placed}
  - &seconds
    input: ref('int_seconds_at_the_clock')
    format: csv
    rows: |
      job_id,project_id,folder_numbers,organization_key,creation_time,is_unfinished,scope_project_id,scope_folder_number,scope_organization_key
      home,home,[2],9,2025-07-01,false,home,2,9
      below,other,"[1, 2]",9,2025-07-01,false,home,2,9
      top_level,other,[],9,2025-07-01,false,home,2,9
      left_behind,other,[2],8,2025-07-01,false,home,2,9
      on_the_last_day,home,[2],9,2025-01-02 12:00:00,false,home,2,9
      expired,home,[2],9,2025-01-02 11:59:59.999,false,home,2,9
      unfinished,home,[2],9,2024-01-01,true,home,2,9

# The same rows go into a job view and its timeline, so that their scope and retention cannot drift apart.
unit_tests:
  - name: jobs_by_organization_keeps_its_scope_for_180_days
    model: jobs_by_organization
    overrides: *at_noon
    given: [*in_folder_2, *jobs]
    expect: &of_the_organization
      rows: [{job_id: home}, {job_id: below}, {job_id: top_level}, {job_id: on_the_last_day}, {job_id: unfinished}]

  - name: jobs_timeline_by_organization_keeps_its_scope_for_180_days
    model: jobs_timeline_by_organization
    overrides: *at_noon
    given: [*seconds]
    expect: *of_the_organization

  - name: jobs_by_folder_keeps_its_scope_for_180_days
    model: jobs_by_folder
    overrides: *at_noon
    given: [*in_folder_2, *jobs]
    expect: &of_the_folder
      rows: [{job_id: home}, {job_id: below}, {job_id: on_the_last_day}, {job_id: unfinished}]

  - name: jobs_timeline_by_folder_keeps_its_scope_for_180_days
    model: jobs_timeline_by_folder
    overrides: *at_noon
    given: [*seconds]
    expect: *of_the_folder

  - name: jobs_by_project_keeps_its_scope_for_180_days
    model: jobs_by_project
    overrides: *at_noon
    given: [*in_folder_2, *jobs]
    expect: &of_the_project
      rows: [{job_id: home}, {job_id: on_the_last_day}, {job_id: unfinished}]

  - name: jobs_timeline_by_project_keeps_its_scope_for_180_days
    model: jobs_timeline_by_project
    overrides: *at_noon
    given: [*seconds]
    expect: *of_the_project

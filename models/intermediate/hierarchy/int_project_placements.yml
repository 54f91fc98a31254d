models:
  - name: int_project_placements
    description: >
      Internal. One row per project and period in which its whole ancestry stayed the same, from hierarchy files
      alone. A project's periods cover all time, so each job matches exactly one.
    data_tests:
      - slotbook.covers_all_time_once: {arguments: {key: project_id}}
    columns:
      - {name: project_id, description: The project., data_tests: [not_null]}
      - {name: valid_from, description: "The period's start, included."}
      - {name: valid_to, description: "Its end, excluded."}
      - {name: project_number, description: NULL where no file gives it.}
      - {name: organization_id, description: "NULL where it is unknown, or the project had none."}
      - {name: folder_numbers, description: "The folders above the project, nearest first, as far as they are known."}
      - {name: is_complete, description: Whether the chain reaches an organization.}
      - {name: has_no_organization, description: Whether a file says that the project had no parent at all.}

models:
  - name: stg_exports__assignments
    description: >
      Internal. One row per record exported from ASSIGNMENTS or ASSIGNMENT_CHANGES, typed and judged. What the record
      lacks of region and admin project comes from the load's flags.
    columns:
      - {name: batch, description: "{{ doc('reservation__batch') }}"}
      - {name: file, description: "{{ doc('reservation__file') }}"}
      - {name: position, description: "{{ doc('reservation__position') }}"}
      - {name: observed_time, description: "{{ doc('reservation__observed_time') }}"}
      - {name: region, description: "{{ doc('reservation__region') }}"}
      - {name: project_id, description: "{{ doc('reservation__project_id') }}"}
      - {name: is_snapshot, description: "{{ doc('reservation__is_snapshot') }}"}
      - {name: change_timestamp, description: "{{ doc('reservation__change_timestamp') }}"}
      - {name: creation_time, description: "{{ doc('reservation__creation_time') }}"}
      - {name: action, description: "{{ doc('reservation__action') }}"}
      - {name: project_number, description: "{{ doc('reservation__project_number') }}"}
      - {name: user_email, description: "{{ doc('reservation__user_email') }}"}
      - {name: ddl, description: "{{ doc('reservation__ddl') }}"}
      - {name: assignment_id, description: "{{ doc('reservation__assignment_id') }}"}
      - {name: reservation_name, description: "{{ doc('reservation__reservation_name') }}"}
      - {name: job_type, description: "{{ doc('reservation__job_type') }}"}
      - {name: assignee_id, description: "{{ doc('reservation__assignee_id') }}"}
      - {name: assignee_number, description: "{{ doc('reservation__assignee_number') }}"}
      - {name: assignee_type, description: "{{ doc('reservation__assignee_type') }}"}
      - {name: state, description: "{{ doc('reservation__state') }}"}
      - {name: problem, description: "{{ doc('reservation__problem') }}"}
      - {name: principal, description: "{{ doc('reservation__principal') }}"}
      - {name: is_dated_by_load, description: "{{ doc('reservation__is_dated_by_load') }}"}

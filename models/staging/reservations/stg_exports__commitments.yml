models:
  - name: stg_exports__commitments
    description: >
      Internal. One row per record exported from CAPACITY_COMMITMENTS or CAPACITY_COMMITMENT_CHANGES, typed and
      judged. What the record lacks of region and admin project comes from the load's flags.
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
      - {name: capacity_commitment_id, description: "{{ doc('reservation__capacity_commitment_id') }}"}
      - {name: commitment_plan, description: "{{ doc('reservation__commitment_plan') }}"}
      - {name: state, description: "{{ doc('reservation__state') }}"}
      - {name: slot_count, description: "{{ doc('reservation__slot_count') }}"}
      - {name: commitment_start_time, description: "{{ doc('reservation__commitment_start_time') }}"}
      - {name: commitment_end_time, description: "{{ doc('reservation__commitment_end_time') }}"}
      - {name: renewal_plan, description: "{{ doc('reservation__renewal_plan') }}"}
      - {name: failure_status, description: "{{ doc('reservation__failure_status') }}"}
      - {name: edition, description: "{{ doc('reservation__edition') }}"}
      - {name: is_flat_rate, description: "{{ doc('reservation__is_flat_rate') }}"}
      - {name: problem, description: "{{ doc('reservation__problem') }}"}
      - {name: is_dated_by_load, description: "{{ doc('reservation__is_dated_by_load') }}"}

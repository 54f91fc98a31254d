models:
  - name: stg_reservation_api__resources
    description: >
      Internal. One row per reservation, assignment or commitment from the Reservation API, as a snapshot with the
      views' column names and enum names.
    columns:
      - {name: batch, description: "{{ doc('reservation__batch') }}"}
      - {name: file, description: "{{ doc('reservation__file') }}"}
      - {name: position, description: "{{ doc('reservation__position') }}"}
      - {name: observed_time, description: "{{ doc('reservation__observed_time') }}"}
      - {name: resource_type, description: "{{ doc('reservation__resource_type') }}"}
      - {name: region, description: "{{ doc('reservation__region') }}"}
      - {name: project_id, description: "{{ doc('reservation__project_id') }}"}
      - {name: project_number, description: "{{ doc('reservation__project_number') }}"}
      - {name: is_snapshot, description: "{{ doc('reservation__is_snapshot') }}"}
      - {name: change_timestamp, description: "{{ doc('reservation__change_timestamp') }}"}
      - {name: creation_time, description: "{{ doc('reservation__creation_time') }}"}
      - {name: action, description: "{{ doc('reservation__action') }}"}
      - {name: user_email, description: "{{ doc('reservation__user_email') }}"}
      - {name: ddl, description: "{{ doc('reservation__ddl') }}"}
      - {name: edition, description: "{{ doc('reservation__edition') }}"}
      - {name: state, description: "{{ doc('reservation__state') }}"}
      - {name: reservation_name, description: "{{ doc('reservation__reservation_name') }}"}
      - {name: ignore_idle_slots, description: "{{ doc('reservation__ignore_idle_slots') }}"}
      - {name: slot_capacity, description: "{{ doc('reservation__slot_capacity') }}"}
      - {name: target_job_concurrency, description: "{{ doc('reservation__target_job_concurrency') }}"}
      - {name: autoscale, description: "{{ doc('reservation__autoscale') }}"}
      - {name: primary_location, description: "{{ doc('reservation__primary_location') }}"}
      - {name: secondary_location, description: "{{ doc('reservation__secondary_location') }}"}
      - {name: original_primary_location, description: "{{ doc('reservation__original_primary_location') }}"}
      - {name: labels, description: "{{ doc('reservation__labels') }}"}
      - {name: reservation_group_path, description: "{{ doc('reservation__reservation_group_path') }}"}
      - {name: max_slots, description: "{{ doc('reservation__max_slots') }}"}
      - {name: scaling_mode, description: "{{ doc('reservation__scaling_mode') }}"}
      - {name: assignment_id, description: "{{ doc('reservation__assignment_id') }}"}
      - {name: job_type, description: "{{ doc('reservation__job_type') }}"}
      - {name: assignee_id, description: "{{ doc('reservation__assignee_id') }}"}
      - {name: assignee_number, description: "{{ doc('reservation__assignee_number') }}"}
      - {name: assignee_type, description: "{{ doc('reservation__assignee_type') }}"}
      - {name: capacity_commitment_id, description: "{{ doc('reservation__capacity_commitment_id') }}"}
      - {name: commitment_plan, description: "{{ doc('reservation__commitment_plan') }}"}
      - {name: renewal_plan, description: "{{ doc('reservation__renewal_plan') }}"}
      - {name: slot_count, description: "{{ doc('reservation__slot_count') }}"}
      - {name: commitment_start_time, description: "{{ doc('reservation__commitment_start_time') }}"}
      - {name: commitment_end_time, description: "{{ doc('reservation__commitment_end_time') }}"}
      - {name: failure_status, description: "{{ doc('reservation__failure_status') }}"}
      - {name: is_flat_rate, description: "{{ doc('reservation__is_flat_rate') }}"}
      - {name: problem, description: "{{ doc('reservation__problem') }}"}
      - {name: principal, description: "{{ doc('reservation__principal') }}"}
      - {name: is_dated_by_load, description: "{{ doc('reservation__is_dated_by_load') }}"}

models:
  - name: stg_exports__reservations
    description: >
      Internal. One row per record exported from RESERVATIONS or RESERVATION_CHANGES, typed and judged. What the
      record lacks of region and admin project comes from the load's flags.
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
      - {name: reservation_name, description: "{{ doc('reservation__reservation_name') }}"}
      - {name: ignore_idle_slots, description: "{{ doc('reservation__ignore_idle_slots') }}"}
      - {name: slot_capacity, description: "{{ doc('reservation__slot_capacity') }}"}
      - {name: autoscale, description: "{{ doc('reservation__autoscale') }}"}
      - {name: edition, description: "{{ doc('reservation__edition') }}"}
      - {name: labels, description: "{{ doc('reservation__labels') }}"}
      - {name: reservation_group_path, description: "{{ doc('reservation__reservation_group_path') }}"}
      - {name: max_slots, description: "{{ doc('reservation__max_slots') }}"}
      - {name: scaling_mode, description: "{{ doc('reservation__scaling_mode') }}"}
      - {name: target_job_concurrency, description: "{{ doc('reservation__target_job_concurrency') }}"}
      - {name: primary_location, description: "{{ doc('reservation__primary_location') }}"}
      - {name: secondary_location, description: "{{ doc('reservation__secondary_location') }}"}
      - {name: original_primary_location, description: "{{ doc('reservation__original_primary_location') }}"}
      - {name: problem, description: "{{ doc('reservation__problem') }}"}
      - {name: is_dated_by_load, description: "{{ doc('reservation__is_dated_by_load') }}"}

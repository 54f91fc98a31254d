models:
  - name: int_reservation_minute_records
    description: >
      Internal. One row per loaded RESERVATIONS_TIMELINE record, good or bad. Each load appends its own, so that no
      record is parsed twice.
    columns:
      - {name: batch, description: "{{ doc('reservation__batch') }}"}
      - {name: file, description: "{{ doc('reservation__file') }}"}
      - {name: position, description: "{{ doc('reservation__position') }}"}
      - {name: region, description: "{{ doc('reservation__region') }}"}
      - {name: project_id, description: "{{ doc('reservation__project_id') }}"}
      - {name: reservation_name, description: "{{ doc('reservation__reservation_name') }}"}
      - {name: project_number, description: "{{ doc('reservation__project_number') }}"}
      - {name: ignore_idle_slots, description: "{{ doc('reservation__ignore_idle_slots') }}"}
      - {name: slot_capacity, description: "{{ doc('reservation__slot_capacity') }}"}
      - {name: autoscale, description: "{{ doc('reservation__autoscale') }}"}
      - {name: edition, description: "{{ doc('reservation__edition') }}"}
      - {name: labels, description: "{{ doc('reservation__labels') }}"}
      - {name: reservation_group_path, description: "{{ doc('reservation__reservation_group_path') }}"}
      - {name: max_slots, description: "{{ doc('reservation__max_slots') }}"}
      - {name: scaling_mode, description: "{{ doc('reservation__scaling_mode') }}"}
      - {name: period_start, description: "{{ doc('reservation__period_start') }}"}
      - {name: reservation_id, description: "{{ doc('reservation__reservation_id') }}"}
      - {name: per_second_details, description: "{{ doc('reservation__per_second_details') }}"}
      - {name: slots_assigned, description: "{{ doc('reservation__slots_assigned') }}"}
      - {name: slots_max_assigned, description: "{{ doc('reservation__slots_max_assigned') }}"}
      - {name: period_autoscale_slot_seconds, description: "{{ doc('reservation__period_autoscale_slot_seconds') }}"}
      - {name: is_creation_region, description: "{{ doc('reservation__is_creation_region') }}"}
      - {name: problem, description: "{{ doc('reservation__problem') }}"}
      - {name: record_key, description: "{{ doc('reservation__record_key') }}"}
      - {name: completeness, description: "{{ doc('reservation__completeness') }}"}
      - {name: nested_fingerprint, description: "{{ doc('reservation__nested_fingerprint') }}"}
      - name: autoscale_max_slots
        description: >-
          The most that autoscaling may add, from the minute or else its seconds.
      - {name: autoscaled_slots, description: The most autoscaled slots that the record shows.}
      - {name: baseline_slots, description: "The baseline, from whichever column has it."}

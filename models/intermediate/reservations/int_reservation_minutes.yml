models:
  - name: int_reservation_minutes
    description: >
      Internal. One row per reservation and minute, however often it was loaded, with no clock and no scope. Where
      copies differ, a plain column takes the greatest known value and the nested columns come from the fullest copy.
    columns:
      - {name: region, description: "{{ doc('reservation__region') }}"}
      - {name: project_id, description: "{{ doc('reservation__project_id') }}"}
      - {name: project_number, description: "{{ doc('reservation__project_number') }}"}
      - {name: reservation_name, description: "{{ doc('reservation__reservation_name') }}"}
      - {name: reservation_id, description: "{{ doc('reservation__reservation_id') }}"}
      - {name: period_start, description: "{{ doc('reservation__period_start') }}"}
      - {name: edition, description: "{{ doc('reservation__edition') }}"}
      - {name: ignore_idle_slots, description: "{{ doc('reservation__ignore_idle_slots') }}"}
      - {name: slot_capacity, description: "{{ doc('reservation__slot_capacity') }}"}
      - {name: slots_assigned, description: "{{ doc('reservation__slots_assigned') }}"}
      - {name: slots_max_assigned, description: "{{ doc('reservation__slots_max_assigned') }}"}
      - {name: max_slots, description: "{{ doc('reservation__max_slots') }}"}
      - {name: scaling_mode, description: "{{ doc('reservation__scaling_mode') }}"}
      - {name: period_autoscale_slot_seconds, description: "{{ doc('reservation__period_autoscale_slot_seconds') }}"}
      - {name: is_creation_region, description: "{{ doc('reservation__is_creation_region') }}"}
      - {name: autoscale, description: "{{ doc('reservation__autoscale') }}"}
      - {name: labels, description: "{{ doc('reservation__labels') }}"}
      - {name: reservation_group_path, description: "{{ doc('reservation__reservation_group_path') }}"}
      - {name: per_second_details, description: "{{ doc('reservation__per_second_details') }}"}
      - {name: batch, description: "{{ doc('reservation__batch') }}"}

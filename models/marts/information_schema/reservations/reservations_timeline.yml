models:
  - name: reservations_timeline
    description: >
      BigQuery's RESERVATIONS_TIMELINE, for all regions. One row per reservation of the current project and minute up
      to the clock, as loaded from exports of that view. Past the retention window, only minutes with a loaded change
      remain.
    config: {contract: {enforced: true}}
    columns:
      - {name: region, data_type: string, description: "{{ doc('reservation__region') }}"}
      - name: autoscale
        description: "{{ doc('reservation__autoscale') }}"
        data_type: struct(current_slots bigint, max_slots bigint)
      - {name: edition, data_type: string, description: "{{ doc('reservation__edition') }}"}
      - {name: ignore_idle_slots, data_type: boolean, description: "{{ doc('reservation__ignore_idle_slots') }}"}
      - name: labels
        description: "{{ doc('reservation__labels') }}"
        data_type: struct(key string, value string)[]
      - name: reservation_group_path
        description: "{{ doc('reservation__reservation_group_path') }}"
        data_type: string[]
      - {name: period_start, data_type: timestamp, description: "{{ doc('reservation__period_start') }}"}
      - name: per_second_details
        description: "{{ doc('reservation__per_second_details') }}"
        data_type: >-
          struct(start_time timestamp, autoscale_current_slots bigint, autoscale_max_slots bigint, slots_assigned
          bigint, slots_max_assigned bigint, borrowed_slots bigint, lent_slots bigint)[]
      - {name: project_id, data_type: string, description: "{{ doc('reservation__project_id') }}"}
      - {name: project_number, data_type: bigint, description: "{{ doc('reservation__project_number') }}"}
      - {name: reservation_id, data_type: string, description: "{{ doc('reservation__reservation_id') }}"}
      - {name: reservation_name, data_type: string, description: "{{ doc('reservation__reservation_name') }}"}
      - {name: slot_capacity, data_type: bigint, description: "{{ doc('reservation__slot_capacity') }}"}
      - {name: slots_assigned, data_type: bigint, description: "{{ doc('reservation__slots_assigned') }}"}
      - {name: slots_max_assigned, data_type: bigint, description: "{{ doc('reservation__slots_max_assigned') }}"}
      - {name: max_slots, data_type: bigint, description: "{{ doc('reservation__max_slots') }}"}
      - {name: scaling_mode, data_type: string, description: "{{ doc('reservation__scaling_mode') }}"}
      - {name: period_autoscale_slot_seconds, data_type: bigint, description: "{{ doc('reservation__period_autoscale_slot_seconds') }}"}
      - {name: is_creation_region, data_type: boolean, description: "{{ doc('reservation__is_creation_region') }}"}

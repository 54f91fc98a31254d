models:
  - name: reservations_timeline
    description: >-
      How many slots did each reservation hold, minute by minute? BigQuery's RESERVATIONS_TIMELINE, for all regions. One
      row per reservation of the current project and minute up to the clock, as loaded from exports of that view. Past
      the retention window, only minutes with a loaded change remain.
    config: {contract: {enforced: true}}
    columns:
      - {name: region, data_type: string, description: "{{ doc('reservation__region') }}"}
      - &autoscale
        name: autoscale
        description: "{{ doc('reservation__autoscale') }}"
        data_type: struct(current_slots bigint, max_slots bigint)
      - &edition
        {name: edition, data_type: string, description: "{{ doc('reservation__edition') }}"}
      - &ignore_idle_slots
        {name: ignore_idle_slots, data_type: boolean, description: "{{ doc('reservation__ignore_idle_slots') }}"}
      - &labels
        name: labels
        description: "{{ doc('reservation__labels') }}"
        data_type: struct(key string, value string)[]
      - &reservation_group_path
        name: reservation_group_path
        description: "{{ doc('reservation__reservation_group_path') }}"
        data_type: string[]
      - &period_start
        {name: period_start, data_type: timestamp, description: "{{ doc('reservation__period_start') }}"}
      - &per_second_details
        name: per_second_details
        description: "{{ doc('reservation__per_second_details') }}"
        data_type: >-
          struct(start_time timestamp, autoscale_current_slots bigint, autoscale_max_slots bigint, slots_assigned
          bigint, slots_max_assigned bigint, borrowed_slots bigint, lent_slots bigint)[]
      - &project_id
        {name: project_id, data_type: string, description: "{{ doc('reservation__project_id') }}"}
      - &project_number
        {name: project_number, data_type: bigint, description: "{{ doc('reservation__project_number') }}"}
      - &reservation_id
        {name: reservation_id, data_type: string, description: "{{ doc('reservation__reservation_id') }}"}
      - &reservation_name
        {name: reservation_name, data_type: string, description: "{{ doc('reservation__reservation_name') }}"}
      - &slot_capacity
        {name: slot_capacity, data_type: bigint, description: "{{ doc('reservation__slot_capacity') }}"}
      - &slots_assigned
        {name: slots_assigned, data_type: bigint, description: "{{ doc('reservation__slots_assigned') }}"}
      - &slots_max_assigned
        {name: slots_max_assigned, data_type: bigint, description: "{{ doc('reservation__slots_max_assigned') }}"}
      - &max_slots
        {name: max_slots, data_type: bigint, description: "{{ doc('reservation__max_slots') }}"}
      - &scaling_mode
        {name: scaling_mode, data_type: string, description: "{{ doc('reservation__scaling_mode') }}"}
      - &period_autoscale_slot_seconds
        name: period_autoscale_slot_seconds
        description: "{{ doc('reservation__period_autoscale_slot_seconds') }}"
        data_type: bigint
      - &is_creation_region
        {name: is_creation_region, data_type: boolean, description: "{{ doc('reservation__is_creation_region') }}"}

  - name: region_us__reservations_timeline
    description: >-
      `reservations_timeline` in the US multi-region, with exactly Google's columns.
    columns: &regional_columns
      [*autoscale, *edition, *ignore_idle_slots, *labels, *reservation_group_path, *period_start, *per_second_details,
       *project_id, *project_number, *reservation_id, *reservation_name, *slot_capacity, *slots_assigned,
       *slots_max_assigned, *max_slots, *scaling_mode, *period_autoscale_slot_seconds, *is_creation_region]

  - name: region_eu__reservations_timeline
    description: >-
      `reservations_timeline` in the EU multi-region, with exactly Google's columns.
    columns: *regional_columns

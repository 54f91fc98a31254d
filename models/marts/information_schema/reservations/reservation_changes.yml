models:
  - name: reservation_changes
    description: >-
      How did the reservations change? BigQuery's RESERVATION_CHANGES, for all regions. One row per change to a
      reservation of the current project up to the clock, as loaded from exports of that view. The rows of a deleted one
      leave 41 days after the deletion, unless all history is asked for.
    config: {contract: {enforced: true}}
    columns:
      - {name: region, data_type: string, description: "{{ doc('reservation__region') }}"}
      - {name: change_timestamp, data_type: timestamp, description: "{{ doc('reservation__change_timestamp') }}"}
      - {name: project_id, data_type: string, description: "{{ doc('reservation__project_id') }}"}
      - {name: project_number, data_type: bigint, description: "{{ doc('reservation__project_number') }}"}
      - {name: reservation_name, data_type: string, description: "{{ doc('reservation__reservation_name') }}"}
      - {name: ignore_idle_slots, data_type: boolean, description: "{{ doc('reservation__ignore_idle_slots') }}"}
      - {name: action, data_type: string, description: "{{ doc('reservation__action') }}"}
      - {name: slot_capacity, data_type: bigint, description: "{{ doc('reservation__slot_capacity') }}"}
      - {name: user_email, data_type: string, description: "{{ doc('reservation__user_email') }}"}
      - {name: target_job_concurrency, data_type: bigint, description: "{{ doc('reservation__target_job_concurrency') }}"}
      - name: autoscale
        description: "{{ doc('reservation__autoscale') }}"
        data_type: struct(current_slots bigint, max_slots bigint)
      - {name: edition, data_type: string, description: "{{ doc('reservation__edition') }}"}
      - {name: primary_location, data_type: string, description: "{{ doc('reservation__primary_location') }}"}
      - {name: secondary_location, data_type: string, description: "{{ doc('reservation__secondary_location') }}"}
      - {name: original_primary_location, data_type: string, description: "{{ doc('reservation__original_primary_location') }}"}
      - name: labels
        description: "{{ doc('reservation__labels') }}"
        data_type: struct(key string, value string)[]
      - name: reservation_group_path
        description: "{{ doc('reservation__reservation_group_path') }}"
        data_type: string[]
      - {name: max_slots, data_type: bigint, description: "{{ doc('reservation__max_slots') }}"}
      - {name: scaling_mode, data_type: string, description: "{{ doc('reservation__scaling_mode') }}"}

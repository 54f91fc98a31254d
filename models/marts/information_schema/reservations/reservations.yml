models:
  - name: reservations
    description: >-
      Which reservations exist? BigQuery's RESERVATIONS, for all regions. One row per reservation of the current project
      as of the clock, from the latest change or snapshot loaded.
    config: {contract: {enforced: true}}
    columns:
      - {name: region, data_type: string, description: "{{ doc('reservation__region') }}"}
      - {name: ddl, data_type: string, description: "{{ doc('reservation__ddl') }}"}
      - {name: project_id, data_type: string, description: "{{ doc('reservation__project_id') }}"}
      - {name: project_number, data_type: bigint, description: "{{ doc('reservation__project_number') }}"}
      - {name: reservation_name, data_type: string, description: "{{ doc('reservation__reservation_name') }}"}
      - {name: ignore_idle_slots, data_type: boolean, description: "{{ doc('reservation__ignore_idle_slots') }}"}
      - {name: slot_capacity, data_type: bigint, description: "{{ doc('reservation__slot_capacity') }}"}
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

models:
  - name: capacity_commitment_changes
    description: >-
      How did the commitments change? BigQuery's CAPACITY_COMMITMENT_CHANGES, for all regions. One row per change to a
      commitment of the current project up to the clock, as loaded from exports of that view. The rows of a deleted one
      leave 41 days after the deletion, unless all history is asked for.
    config: {contract: {enforced: true}}
    columns:
      - {name: region, data_type: string, description: "{{ doc('reservation__region') }}"}
      - {name: change_timestamp, data_type: timestamp, description: "{{ doc('reservation__change_timestamp') }}"}
      - {name: project_id, data_type: string, description: "{{ doc('reservation__project_id') }}"}
      - {name: project_number, data_type: bigint, description: "{{ doc('reservation__project_number') }}"}
      - {name: capacity_commitment_id, data_type: string, description: "{{ doc('reservation__capacity_commitment_id') }}"}
      - {name: commitment_plan, data_type: string, description: "{{ doc('reservation__commitment_plan') }}"}
      - {name: state, data_type: string, description: "{{ doc('reservation__state') }}"}
      - {name: slot_count, data_type: bigint, description: "{{ doc('reservation__slot_count') }}"}
      - {name: action, data_type: string, description: "{{ doc('reservation__action') }}"}
      - {name: user_email, data_type: string, description: "{{ doc('reservation__user_email') }}"}
      - {name: commitment_start_time, data_type: timestamp, description: "{{ doc('reservation__commitment_start_time') }}"}
      - {name: commitment_end_time, data_type: timestamp, description: "{{ doc('reservation__commitment_end_time') }}"}
      - name: failure_status
        description: "{{ doc('reservation__failure_status') }}"
        data_type: struct(code bigint, message string)
      - {name: renewal_plan, data_type: string, description: "{{ doc('reservation__renewal_plan') }}"}
      - {name: edition, data_type: string, description: "{{ doc('reservation__edition') }}"}
      - {name: is_flat_rate, data_type: boolean, description: "{{ doc('reservation__is_flat_rate') }}"}

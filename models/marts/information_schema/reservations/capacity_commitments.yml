models:
  - name: capacity_commitments
    description: >-
      Which slots are we committed to? BigQuery's CAPACITY_COMMITMENTS, for all regions. One row per pending or active
      commitment of the current project as of the clock, from the latest change or snapshot loaded.
    config: {contract: {enforced: true}}
    columns:
      - {name: region, data_type: string, description: "{{ doc('reservation__region') }}"}
      - {name: ddl, data_type: string, description: "{{ doc('reservation__ddl') }}"}
      - {name: project_id, data_type: string, description: "{{ doc('reservation__project_id') }}"}
      - {name: project_number, data_type: bigint, description: "{{ doc('reservation__project_number') }}"}
      - {name: capacity_commitment_id, data_type: string, description: "{{ doc('reservation__capacity_commitment_id') }}"}
      - {name: commitment_plan, data_type: string, description: "{{ doc('reservation__commitment_plan') }}"}
      - {name: state, data_type: string, description: "{{ doc('reservation__state') }}"}
      - {name: slot_count, data_type: bigint, description: "{{ doc('reservation__slot_count') }}"}
      - {name: edition, data_type: string, description: "{{ doc('reservation__edition') }}"}
      - {name: is_flat_rate, data_type: boolean, description: "{{ doc('reservation__is_flat_rate') }}"}
      - {name: renewal_plan, data_type: string, description: "{{ doc('reservation__renewal_plan') }}"}

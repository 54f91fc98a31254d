models:
  - name: assignment_changes
    description: >-
      How did the assignments change? BigQuery's ASSIGNMENT_CHANGES, for all regions. One row per change to an
      assignment of the current project up to the clock, as loaded from exports of that view. The rows of a deleted one
      leave 41 days after the deletion, unless all history is asked for.
    config: {contract: {enforced: true}}
    columns:
      - {name: region, data_type: string, description: "{{ doc('reservation__region') }}"}
      - {name: change_timestamp, data_type: timestamp, description: "{{ doc('reservation__change_timestamp') }}"}
      - {name: project_id, data_type: string, description: "{{ doc('reservation__project_id') }}"}
      - {name: project_number, data_type: bigint, description: "{{ doc('reservation__project_number') }}"}
      - {name: assignment_id, data_type: string, description: "{{ doc('reservation__assignment_id') }}"}
      - {name: reservation_name, data_type: string, description: "{{ doc('reservation__reservation_name') }}"}
      - {name: job_type, data_type: string, description: "{{ doc('reservation__job_type') }}"}
      - {name: assignee_id, data_type: string, description: "{{ doc('reservation__assignee_id') }}"}
      - {name: assignee_number, data_type: bigint, description: "{{ doc('reservation__assignee_number') }}"}
      - {name: assignee_type, data_type: string, description: "{{ doc('reservation__assignee_type') }}"}
      - {name: action, data_type: string, description: "{{ doc('reservation__action') }}"}
      - {name: user_email, data_type: string, description: "{{ doc('reservation__user_email') }}"}
      - {name: state, data_type: string, description: "{{ doc('reservation__state') }}"}

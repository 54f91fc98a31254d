models:
  - name: assignments
    description: >-
      Which projects and folders use which reservation? BigQuery's ASSIGNMENTS, for all regions. One row per assignment
      to the current project's reservations as of the clock, from the latest change or snapshot loaded.
    config: {contract: {enforced: true}}
    columns:
      - {name: region, data_type: string, description: "{{ doc('reservation__region') }}"}
      - {name: ddl, data_type: string, description: "{{ doc('reservation__ddl') }}"}
      - {name: project_id, data_type: string, description: "{{ doc('reservation__project_id') }}"}
      - {name: project_number, data_type: bigint, description: "{{ doc('reservation__project_number') }}"}
      - {name: assignment_id, data_type: string, description: "{{ doc('reservation__assignment_id') }}"}
      - {name: reservation_name, data_type: string, description: "{{ doc('reservation__reservation_name') }}"}
      - {name: job_type, data_type: string, description: "{{ doc('reservation__job_type') }}"}
      - {name: assignee_id, data_type: string, description: "{{ doc('reservation__assignee_id') }}"}
      - {name: assignee_number, data_type: bigint, description: "{{ doc('reservation__assignee_number') }}"}
      - {name: assignee_type, data_type: string, description: "{{ doc('reservation__assignee_type') }}"}

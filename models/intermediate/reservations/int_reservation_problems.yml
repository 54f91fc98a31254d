models:
  - name: int_reservation_problems
    description: >
      Internal. One row per reservation, assignment or commitment record that is set aside.
    columns:
      - {name: batch, description: "{{ doc('reservation__batch') }}"}
      - {name: file, description: "{{ doc('reservation__file') }}"}
      - {name: position, description: "{{ doc('reservation__position') }}"}
      - {name: problem, description: "{{ doc('reservation__problem') }}"}

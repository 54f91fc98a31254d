models:
  - name: int_admin_projects
    description: >
      Internal. One row for each project and region in which the project administers a reservation, an assignment or
      a commitment, or once did.
    columns:
      - {name: project_id, description: The admin project.}
      - {name: region, description: "The region, in lower case."}

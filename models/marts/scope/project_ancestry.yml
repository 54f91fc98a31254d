models:
  - name: project_ancestry
    description: >-
      Where do the newest hierarchy files put each project? One row per project whose whole chain of parents they give.
    columns:
      - {name: project_id, description: The project.}
      - {name: project_number, description: NULL where no file gives it.}
      - {name: folder_numbers, description: "The folders above the project, nearest first."}
      - {name: organization_id, description: NULL for a project that is in no organization.}

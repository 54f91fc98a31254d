macros:
  - name: scope_of_projects_with
    description: >
      A select of the one row that says which project, folder and organization the views of `jobs` or of `storage`
      show, or why they cannot answer.

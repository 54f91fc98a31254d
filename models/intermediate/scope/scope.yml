models:
  - name: int_project_periods
    description: >-
      Internal. One row per project and period with one placement, from hierarchy files, else from its exports'
      `folder_numbers`. Every project with jobs or storage has periods that cover all time.
    columns:
      - {name: project_id, description: The project.}
      - {name: valid_from, description: "The period's start, included."}
      - {name: valid_to, description: "Its end, excluded."}
      - {name: project_number, description: "The project's number, if a file tells it."}
      - {name: folder_numbers, description: "Its folders, nearest first."}
      - name: organization_key
        description: The organization's number, or 0 for the one that no record names. NULL if outside any, or unknown.
      - {name: has_no_organization, description: Whether it is known to be in none.}
      - {name: is_placed, description: Whether any record tells where it is.}
      - {name: has_jobs, description: Whether the store has jobs of it.}
      - name: assumed_organization_key
        description: The organization of unplaced projects. NULL once the store knows several.
      - {name: has_storage, description: Whether the store has rows of it from a storage or dataset view.}

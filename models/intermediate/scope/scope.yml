anchors:
  - &organization_key
    name: organization_key
    description: The organization's number, or 0 for the one that no record names. NULL if outside any, or unknown.

models:
  - name: int_project_periods
    description: >-
      Internal. One row per project and period with one placement, from hierarchy files, else from its jobs'
      `folder_numbers`. Every project with jobs has periods that cover all time.
    columns:
      - {name: project_id, description: The project.}
      - {name: valid_from, description: "The period's start, included."}
      - {name: valid_to, description: "Its end, excluded."}
      - {name: project_number, description: "The project's number, if a file tells it."}
      - {name: folder_numbers, description: "Its folders, nearest first."}
      - *organization_key
      - {name: has_no_organization, description: Whether it is known to be in none.}
      - {name: is_placed, description: Whether any record tells where it is.}
      - {name: has_jobs, description: Whether the store has jobs of it.}
      - name: assumed_organization_key
        description: The organization of unplaced projects. NULL once the store knows several.

  - name: int_current_scope
    description: >-
      Internal. One row that says what the current project sees at the clock. With none chosen, a scope stands if all
      projects with jobs agree on it.
    columns:
      - {name: clock, description: The time that the views show.}
      - {name: project_id, description: The current project.}
      - *organization_key
      - {name: organization_id, description: "The organization's number, if known."}
      - {name: folder_number, description: "The project's parent folder."}
      - {name: has_many_projects, description: Whether no project is chosen and several could be meant.}
      - {name: has_many_folders, description: Whether those have different parent folders.}
      - {name: has_many_organizations, description: Whether those are in different organizations.}
      - {name: project_problem, description: Why the project views cannot answer. NULL if they can.}
      - {name: folder_problem, description: Why the folder views cannot answer.}
      - {name: organization_problem, description: Why the organization views cannot answer.}

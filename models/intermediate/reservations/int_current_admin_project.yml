models:
  - name: int_current_admin_project
    description: >
      Internal. One row: the project whose reservations the views show. That is the current project, or the store's
      only admin project when none is set.
    columns:
      - {name: project_id, description: "NULL when none is set and the store has no admin project, or several."}
      - {name: problem, description: The message with which `query` refuses a reservation view. NULL if it need not.}
      - {name: project_number, description: Its number in the hierarchy files. NULL if they lack it.}

models:
  - name: int_scope_lineages
    description: >
      Internal. One row per scope that a view can have, with the resources whose policies it inherits at the clock.
    columns:
      - {name: scope, description: "`project`, `admin_project`, `folder` or `organization`."}
      - {name: resource, description: "What the permission is needed on, for messages."}
      - name: lineage
        description: That resource and every known one above it. A project is there by id and by number.
      - name: may_be_any_project
        description: "Whether the project's number is unknown, so that any numbered project may be it."
      - {name: may_be_in_any_folder, description: Whether the chain of folders is not known to the top.}
      - {name: may_be_in_any_organization, description: Whether the organization is unknown.}

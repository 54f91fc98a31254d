models:
  - name: int_parent_periods
    description: >
      Internal. One row per project or folder and period in which it kept one parent. A resource's periods cover all
      time, because its earliest placement also covers the time before it.
    columns:
      - {name: resource, description: "`projects/ID` or `folders/NUMBER`."}
      - {name: parent, description: "`folders/NUMBER`, `organizations/NUMBER` or `none`."}
      - {name: valid_from, description: "The period's start, included."}
      - {name: valid_to, description: "Its end, excluded."}
      - {name: parent_folder_number, description: NULL unless the parent is a folder.}
      - {name: parent_organization_id, description: NULL unless the parent is an organization.}

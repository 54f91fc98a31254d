models:
  - name: int_folder_placements
    description: >
      Internal. One row per folder and period in which its whole ancestry stayed the same, to any depth. A folder's
      periods cover all time. A folder known only as something's parent has a row too.
    data_tests:
      - slotbook.covers_all_time_once: {arguments: {key: folder_number}}
    columns:
      - {name: folder_number, description: The folder.}
      - {name: valid_from, description: "The period's start, included."}
      - {name: valid_to, description: "Its end, excluded."}
      - {name: organization_id, description: NULL where the loaded files do not reach an organization.}
      - {name: display_name, description: The latest name loaded. NULL if none was.}
      - {name: folder_numbers, description: "The folder itself, then its ancestors, nearest first."}
      - name: has_cycle
        description: Whether the files make a folder in the chain its own ancestor. The chain stops before it repeats.

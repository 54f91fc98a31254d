models:
  - name: int_owner_rules
    description: Internal. One row per rule in the store's `owners.csv`, and none if there is no such file.
    columns:
      - {name: line, description: "The rule's line in the file. Of the rules that match, the lowest wins."}
      - {name: owner, description: Who pays for the work that matches.}
      - {name: field, description: "What is matched: user, project, folder, reservation, dataset or `label:KEY`."}
      - {name: pattern, description: "What the field must be. `*` stands for any text."}
      - {name: valid_from, description: The first billing day on which the rule holds. NULL means always.}
      - {name: valid_to, description: The last billing day on which it holds. NULL means for ever.}

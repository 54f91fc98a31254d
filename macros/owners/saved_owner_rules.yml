macros:
  - name: saved_owner_rules
    description: A relation of the rules in the store's `owners.csv`.

macros:
  - name: chargeback_by
    description: The chargeback's first dimension, `slotbook_chargeback_by`, which is `owner` unless it is set.
  - name: chargeback_sub_by
    description: Its second dimension, `slotbook_chargeback_sub_by`, or NULL.
  - name: unused_rule
    description: Who pays for unused slots, `slotbook_unused`, which is `hour` unless it is set.
  - name: is_charged_by
    description: Whether this is one of the chargeback's dimensions. A join that tests it is skipped where it is not.
  - name: dimension_value
    description: A charge's value in a dimension other than `owner`, or NULL.
  - name: reservation_in_one_case
    description: A reservation's id in the spelling of the JOBS views. Sources differ in the case of its location.
  - name: chosen_dimensions
    description: The columns to group charges by, from which `with_team` and `chosen_owners` then tell who pays.
  - {name: chosen_owner, description: "Whom a row of `with_team()` belongs to, in the chosen dimension."}
  - name: chosen_owners
    description: >-
      The columns `owner` and `sub_owner`, from those of `chosen_dimensions` and `with_team`, and `deciding_labels`: as
      one text, the labels that they could depend on.
  - name: folder_name_of
    description: An owner's display name where the dimension is `folder`, else NULL.
  - name: percent_of
    description: A part of a whole, in percent to one place. NULL where the whole is 0.
  - name: traits
    description: >-
      What `owners.csv` could match a charge by, as an array of `field=value`. It leaves out the fields that no rule
      uses, so that charges fall into few groups, and needs `fields_in_use` in the query.
  - name: fields_in_use
    description: A relation of one row, with the fields that some patterns use, by default the owners'.
  - name: trait_patterns
    description: >-
      Rules with a `field` and a `pattern` as people write them, turned into patterns for traits. `has_wildcard` tells
      those for LIKE from those to compare, and a folder's name gives one more row for its number.
  - name: matching_patterns
    description: A query for each distinct `trait` of a relation, beside each of the `trait_patterns` that matches it.
  - name: with_team
    description: >-
      A small relation with `traits` and `billing_date`, and beside each row its `team`: the owner in the first rule that
      matches a trait on that day, else NULL.
  - name: is_dated_rule
    description: A condition that a row of `int_owner_patterns` holds for only some days.

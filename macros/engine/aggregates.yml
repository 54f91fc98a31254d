macros:
  - name: concat_in_order
    description: An aggregate that joins a group's texts in the given order. NULL if all are NULL.

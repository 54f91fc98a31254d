macros:
  - name: parse_timestamp
    description: >
      A time as people and clients write it, as a timestamp in UTC: ISO text with or without an offset or a zone's
      name, a number since 1970, or the object in which a client wraps one. NULL if it is no time or is ambiguous.
  - name: zone_offsets
    description: The abbreviations of zones that are understood, with their offsets from UTC.
  - name: time_and_zone_pattern
    description: A regular expression whose first group is a date and time, and whose third is what follows them.
  - name: time_of_number
    description: A count since 1970 as a timestamp. Its size tells its unit.
  - name: time_with_zone
    description: ISO text as a timestamp in UTC. With no zone it is UTC already.
  - name: time_in_named_zone
    description: The one instant at which a zone's clocks showed a time. NULL if there are two, or none.
  - name: let
    description: An expression in which a name stands for a value that is worked out once.
  - name: null_words
    description: The texts that stand for NULL in an export.
  - name: is_null_word
    description: A condition that a text is one of those.
  - name: without_null_word
    description: A column's text, or NULL if it is one of those and cannot be real there.
  - name: nested_cell
    description: The JSON text of a nested column, without what the console or a Parquet reader did to it.
  - name: with_bare_groups_named
    description: JSON text in which lists of numbers are again the arrays of one-field structs that a type declares.
  - name: single_field_groups
    description: The name and field of each array of structs, within a declared type, whose one field is an integer.

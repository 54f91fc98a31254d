macros:
  - name: job_columns
    description: Every column of the JOBS views with its declared type. The readers derive from it.
  - name: timeline_job_columns
    description: The names of those that a timeline row repeats.
  - name: job_event_types
    description: The columns of a job event, which is the one shape that every source is staged into.
  - name: job_event_columns
    description: That shape as a select list, with a missing value for each column that a source lacks.
  - name: job_row_columns
    description: The names of the columns that a job has once its records are merged.
  - name: declared_columns
    description: A select list of the columns in the model's own YAML.
  - name: labels_from_map
    description: A map of labels as the views' array, in key order.
  - name: missing_value
    description: An empty array for an array type, else a typed NULL.
  - name: no_rows
    description: An empty relation with the declared columns.
  - name: json_type
    description: A declared type as JSON holds it, with times as text and keys in camelCase if asked.
  - name: json_key
    description: A field's name, in camelCase if asked.
  - name: conformed
    description: A value parsed as `json_type`, turned into its declared type. A missing array becomes empty.
  - name: parsed
    description: Text as a value of a declared type. NULL if it does not fit.
  - name: wrong_type
    description: A WHEN clause that names a column whose text did not fit its type.

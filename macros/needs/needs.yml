macros:
  - name: names_where
    description: An array of the names whose conditions are true.
  - name: may_name_a_feature
    description: A quick, loose test that spares most query texts the work of `bare_code`.
  - name: bare_code
    description: >
      GoogleSQL in capitals, with single spaces and no comments. A string is cut to its first word, in double quotes,
      and a quoted name loses its quotes.
  - name: features_named_in
    description: The statements, options and functions in bare code that not every edition has, as an array of names.
  - name: ml_calls_in
    description: The functions of BigQuery ML that bare code calls, such as `ML.PREDICT`.
  - name: uses_unnamed_view
    description: Whether BigQuery answered a query from a materialized view that its text does not name.

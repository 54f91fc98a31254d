models:
  - name: exported_tables
    description: >
      Which tables does `slotbook export` write? One row per file. The list follows the project's models, so a mart
      of your own is on it. The meta `slotbook_export`, true or false, adds a model or leaves it out.
    columns:
      - {name: table_schema, description: The table's schema., data_tests: [not_null]}
      - {name: table_name, description: The table's name., data_tests: [not_null]}
      - {name: description, description: "The model's description, on one line. It is empty if there is none."}

  - name: redaction_rules
    description: >
      What does `slotbook export --redact` do with each column of text? One row per column that a model declares in
      its meta `slotbook_redact`. A column of text with no row is exported as NULL.
    columns:
      - {name: table_schema, description: The table's schema., data_tests: [not_null]}
      - {name: table_name, description: The table's name., data_tests: [not_null]}
      - {name: column_name, description: "The column, in lower case. A rule covers all the text nested in it."}
      - name: holds
        description: >
          `names` for ids, labels and slotbook's own sentences, in which addresses and hashes of query text are replaced.
          `identities` for values that become a pseudonym whole. `queries` for SQL, which loses literals and comments.
      - name: cut_when
        description: For queries, the condition in SQL under which a row's text is known to be cut short. Else NULL.

  - name: personal_labels
    description: >
      Which labels may identify people after `slotbook export --redact`? One row per key with a word such as `user` or
      `author` in it. Redaction replaces only the addresses in a label, so the export names these in a note.
    columns:
      - {name: label_key, description: The key.}
      - {name: job_count, description: How many jobs carry it themselves.}

models:
  - name: set_aside
    description: >
      What was loaded but counts in no answer, and why? One row per record or whole file that could not be read or
      cannot be true. The archive still holds each record.
    columns:
      - {name: batch, description: The load that brought it.}
      - {name: file, description: The file's number in that batch.}
      - {name: path, description: The file as it was named to `load`., data_tests: [not_null]}
      - {name: position, description: "The record's place in the file, from 1. NULL when the whole file is set aside."}
      - {name: reason, description: What is wrong with it.}

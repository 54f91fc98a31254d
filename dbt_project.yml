name: slotbook
version: 0.1.0
profile: slotbook
require-dbt-version: [">=1.11.0", "<1.12.0"]

test-paths: [tests/data]
clean-targets: [target, logs]

flags:
  send_anonymous_usage_stats: false

on-run-start:
  - "{{ slotbook.check_archive() }}"
on-run-end:
  - "{{ slotbook.create_region_views() }}"

models:
  slotbook:
    staging:
      # A stored view over a file would keep its absolute path, and the store could not be moved.
      +materialized: ephemeral
    intermediate:
      # Seeds are all one batch, so an edited seed arrives only through a full refresh.
      +full_refresh: "{{ (none if env_var('SLOTBOOK_STORE', '') else true) | as_native }}"
    marts:
      +persist_docs: {relation: true}
      region_us: {+schema: region_us}
      region_eu: {+schema: region_eu}

seeds:
  slotbook:
    examples:
      +enabled: "{{ (not env_var('SLOTBOOK_STORE', '')) | as_bool }}"
    +persist_docs: {relation: true}

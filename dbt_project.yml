name: slotbook
version: 0.2.0
profile: slotbook
require-dbt-version: [">=1.11.0", "<1.12.0"]

test-paths: [tests/data]
clean-targets: [target, logs]

flags:
  send_anonymous_usage_stats: false

vars:
  # The clock, such as 2025-06-01 12:00:00, in UTC. Unset, it is now, or the time that the seeds or the demo pin.
  slotbook_as_of: null
  # The current project, which decides each view's scope. Unset, it is none, or the one that they pin.
  slotbook_project: null
  # Whose jobs the _by_user views show.
  slotbook_principal: null
  # How many days before the clock the views reach, as BigQuery's do.
  slotbook_retention_days: 180
  # The billing days that the period_ marts and chargeback cover, such as 2025-06-01. Unset, they cover all history.
  slotbook_first_day: null
  slotbook_last_day: null
  # The dimensions of the marts chargeback and invoice_chargeback, as for --by. Unset, they are owner and none.
  slotbook_chargeback_by: null
  slotbook_chargeback_sub_by: null
  # Who pays there for slots held and not used: hour, period or apart. Unset, it is hour.
  slotbook_unused: null
  # One owner, in the first of those dimensions, to which the report's marts and the alerts keep. Unset, it is all.
  slotbook_owner: null
  # The month's budget in US dollars, for the mart alerts. Unset, there is no forecast.
  slotbook_budget: null
  # The rules that sort jobs into workloads, each like {workload: etl, field: project, pattern: "warehouse-*"}.
  slotbook_workloads: null
  # Contract rates, each like {region: us, sku: on_demand, price: 5.5, valid_from: 2025-01-01}.
  slotbook_price_overrides: []

on-run-start:
  - "{{ slotbook.check_archive() }}"
  - "{{ slotbook.create_functions() }}"
  - "{{ slotbook.note_timeline_edits() }}"
  - "{{ slotbook.pace_compaction() }}"
on-run-end:
  - "{{ slotbook.create_region_views() }}"

models:
  slotbook:
    staging:
      # A stored view over a file would keep its absolute path, and the store could not be moved.
      +materialized: ephemeral
      +docs: {node_color: "#1b2f80"}
    intermediate:
      # Seeds are all one batch, so an edited seed arrives only through a full refresh.
      +full_refresh: "{{ (none if env_var('SLOTBOOK_STORE', '') else true) | as_native }}"
      +docs: {node_color: "#7a7f87"}
    marts:
      +docs: {node_color: "#d9730d"}
      +persist_docs: {relation: true}
      region_us: {+schema: region_us}
      region_eu: {+schema: region_eu}

seeds:
  slotbook:
    +docs: {node_color: "#8e5ab8"}
    examples:
      +enabled: "{{ (not env_var('SLOTBOOK_STORE', '')) | as_bool }}"
    +persist_docs: {relation: true}

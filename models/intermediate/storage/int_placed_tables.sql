{{ config(materialized='ephemeral') }}

{{ slotbook.placed_storage(slotbook.snapshot_at_the_clock(ref('int_table_storage_records')), slotbook.clock()) }}

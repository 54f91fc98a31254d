{% macro sum_of_nanos(nanos, condition='true') -%}
    {{ slotbook.from_nanos('cast(coalesce(sum(case when %s then %s end), 0) as bigint)' % (condition, nanos)) }}
{%- endmacro %}


{% macro work_totals() -%}
    {{ slotbook.billing_date('min(creation_time)') }} as first_date,
    count(*) as job_count,
    cast(coalesce(sum(paid_slot_ms), 0) as bigint) as slot_ms,
    cast(coalesce(sum(paid_slot_ms) filter (where pricing_model = 'capacity'), 0) as bigint) as reserved_slot_ms,
    {{ slotbook.sum_of_nanos('on_demand_nanos') }} as on_demand_cost,
    count(*) filter (where on_demand_nanos is null) as unpriced_job_count,
    cast(coalesce(sum(paid_slot_ms) filter (where on_demand_nanos is null), 0) as bigint) as unpriced_slot_ms,
    count(*) filter (where is_unmeasured) as unmeasured_job_count,
    {{ slotbook.sum_of_nanos('on_demand_nanos', 'is_unmeasured') }} as unmeasured_cost
{%- endmacro %}

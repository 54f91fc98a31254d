{% macro best_record_first() -%}
    partition by job_key, region, project_id, job_id
    order by progress desc, source_rank, total_slot_ms desc nulls last, last_observed_time desc, scalar_hash, content_hash
{%- endmacro %}


{% macro progress_of(state) -%}
    case {{ state }} when 'DONE' then 3 when 'RUNNING' then 2 when 'PENDING' then 1 else 0 end
{%- endmacro %}


{% macro is_created_near(jobs) -%}
    events.creation_time >= (select min({{ jobs }}.first_time) from {{ jobs }})
    and events.creation_time <= (select max({{ jobs }}.last_time) from {{ jobs }})
{%- endmacro %}


{% macro record_id(events) -%}
    concat_ws(':', {{ events }}.source, {{ events }}.batch, {{ events }}.file, {{ events }}.position)
{%- endmacro %}


{% macro best_value(value, type, condition='true') -%}
    {%- if type is mapping -%}
        {%- set fields = {} -%}
        {%- for name, field in type.items() -%}
            {%- do fields.update({name: slotbook.best_value(value ~ '.' ~ name, field, condition)}) -%}
        {%- endfor -%}
        case
            when {{ slotbook.best_value('true', 'boolean', condition ~ ' and ' ~ value ~ ' is not null') }}
                then {{ slotbook.struct_of(fields) }}
        end
    {%- elif type is string -%}
        {{ slotbook.first_known(value if condition == 'true' else 'case when %s then %s end' % (condition, value), 'job') }}
    {%- else -%}
        {%- set is_filled = condition ~ ' and ' ~ slotbook.has_value(value, type) -%}
        coalesce({{ slotbook.best_value(value, 'array', is_filled) }}, {{ slotbook.array_of([]) }})
    {%- endif -%}
{%- endmacro %}


{% macro has_value(value, type) -%}
    {% if type is string or type is mapping %}{{ value }} is not null{% else %}array_size({{ value }}) > 0{% endif %}
{%- endmacro %}


{% macro best_time(time, condition='true') -%}
    {%- set best = slotbook.best_value(time, 'timestamp', condition) -%}
    {%- set precise = slotbook.best_value(time, 'timestamp', "%s and %s != date_trunc('second', %s)" % (condition, time, time)) -%}
    case when date_trunc('second', {{ precise }}) = {{ best }} then {{ precise }} else {{ best }} end
{%- endmacro %}


{% macro imported_seconds() -%}
    {#- Exports taken at different times can disagree on a second. The one that saw the job finish is the later. -#}
    select
        job_key,
        period_start,
        period_slot_ms,
        period_shuffle_ram_usage_ratio,
        period_estimated_runnable_units,
        upper(state) as state,
        reservation_id,
        edition,
        has_reservation_column
    from {{ ref('int_timeline_rows') }}
    where problem is null and period_slot_ms is not null and job_key in ({{ slotbook.touched_jobs() }})
    qualify row_number() over (
        partition by job_key, period_start
        order by
            end_time is null,
            period_slot_ms desc,
            has_reservation_column desc,
            reservation_id nulls last,
            edition nulls last,
            upper(state) nulls last,
            period_estimated_runnable_units desc nulls last,
            period_shuffle_ram_usage_ratio desc nulls last
    ) = 1
{%- endmacro %}

{% macro chargeback_by() -%}
    {{ slotbook.text_setting('slotbook_chargeback_by', 'owner') }}
{%- endmacro %}


{% macro chargeback_sub_by() -%}
    nullif({{ slotbook.text_setting('slotbook_chargeback_sub_by', none) }}, '')
{%- endmacro %}


{% macro unused_rule() -%}
    {%- if var('slotbook_unused', none) not in (none, 'hour', 'period', 'apart') -%}
        {%- do exceptions.raise_compiler_error('slotbook_unused must be hour, period or apart.') -%}
    {%- endif -%}
    {{ slotbook.text_setting('slotbook_unused', 'hour') }}
{%- endmacro %}


{% macro is_charged_by(dimension) -%}
    '{{ dimension }}' in ({{ slotbook.chargeback_by() }}, coalesce({{ slotbook.chargeback_sub_by() }}, ''))
{%- endmacro %}


{% macro dimension_value(dimension) -%}
    case
        when {{ dimension }} = 'user' then nullif(user_email, '')
        when {{ dimension }} = 'project' then nullif(project_id, '')
        when {{ dimension }} = 'folder' then cast(try_element_at(folder_numbers, 1) as string)
        when {{ dimension }} = 'reservation' then {{ slotbook.reservation_in_one_case('reservation_id') }}
        when {{ dimension }} = 'dbt_model' then nullif(dbt_model, '')
        when left({{ dimension }}, 6) = 'label:'
            then {{ slotbook.label_value('labels', 'substr(' ~ dimension ~ ', 7)') }}
    end
{%- endmacro %}


{% macro reservation_in_one_case(reservation_id) -%}
    replace(replace(lower({{ reservation_id }}), ':us.', ':US.'), ':eu.', ':EU.')
{%- endmacro %}


{% macro chosen_dimensions() -%}
    {{ slotbook.dimension_value(slotbook.chargeback_by()) }} as by_value,
    {{ slotbook.dimension_value(slotbook.chargeback_sub_by()) }} as sub_by_value,
    case
        when {{ slotbook.is_charged_by('owner') }} then {{ slotbook.traits() }}
        else {{ slotbook.missing_value(['string']) }}
    end as traits
{%- endmacro %}


{% macro chosen_owner() -%}
    coalesce(case when {{ slotbook.chargeback_by() }} = 'owner' then team else by_value end, '(unallocated)')
{%- endmacro %}


{% macro chosen_owners() -%}
    {{ slotbook.chosen_owner() }} as owner,
    case when {{ slotbook.chargeback_sub_by() }} is not null then coalesce(
        case when {{ slotbook.chargeback_sub_by() }} = 'owner' then team else sub_by_value end, '(unallocated)'
    ) end as sub_owner,
    concat_ws(
        '',
        case when left({{ slotbook.chargeback_by() }}, 6) = 'label:' then 'by=' || by_value || ',' end,
        case when left({{ slotbook.chargeback_sub_by() }}, 6) = 'label:' then 'sub_by=' || sub_by_value || ',' end,
        array_join(array_sort(filter(traits, {{ slotbook.each('trait') }} left(trait, 6) = 'label:')), ',')
    ) as deciding_labels
{%- endmacro %}


{% macro folder_name_of(owner, dimension) -%}
    (
        select max(display_name) from {{ ref('int_folder_placements') }}
        where cast(folder_number as string) = case when {{ dimension }} = 'folder' then {{ owner }} end
    )
{%- endmacro %}


{% macro percent_of(part, whole) -%}
    try_cast(100 * cast({{ part }} as double) / nullif(cast({{ whole }} as double), 0) as decimal(9, 1))
{%- endmacro %}

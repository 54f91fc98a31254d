with

numbered as (
    select
        entries,
        explode({{ slotbook.series(1, 'array_size(entries)') }}) as rule_number
    from (select {{ slotbook.workload_rules() }} as entries) as setting
    where array_size(entries) > 0
),

listed as (
    select
        rule_number,
        try_element_at(entries, cast(rule_number as int)) as entry
    from numbered
),

rules as (
    select
        rule_number,
        entry.workload,
        entry.field as workload_field,
        entry.field,
        entry.pattern
    from listed
)

select
    rule_number,
    workload,
    workload_field,
    field,
    pattern,
    has_wildcard
from {{ slotbook.trait_patterns('rules') }} as patterns

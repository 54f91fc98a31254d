with

rules as (
    select
        line,
        owner,
        field,
        pattern,
        coalesce(valid_from, date '1900-01-01') as valid_from,
        coalesce(valid_to, date '9999-12-31') as valid_to
    from {{ ref('int_owner_rules') }}
    union all
    -- With no rules, the label team names the owner.
    select
        0 as line,
        null as owner,
        'label:team' as field,
        '*' as pattern,
        date '1900-01-01' as valid_from,
        date '9999-12-31' as valid_to
    from (select count(*) as rule_count from {{ ref('int_owner_rules') }}) as counted
    where rule_count = 0
)

select
    line,
    owner,
    field,
    pattern,
    has_wildcard,
    valid_from,
    valid_to
from {{ slotbook.trait_patterns('rules') }} as patterns

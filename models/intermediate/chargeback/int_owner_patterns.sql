with

rules as (
    select
        line,
        owner,
        -- Or the pattern sales* would take every dataset of the project sales-prod.
        case
            when field in ('dataset', 'reservation') and regexp_like(pattern, '[.:]') then field || '_path'
            else lower(field)
        end as field,
        case owner_rules.field
            when 'folder' then regexp_replace(lower(pattern), '^folders/', '')
            -- bq writes a dataset as project:dataset.
            when 'dataset' then replace(lower(pattern), ':', '.')
            else lower(pattern)
        end as pattern,
        coalesce(valid_from, date '1900-01-01') as valid_from,
        coalesce(valid_to, date '9999-12-31') as valid_to
    from {{ ref('int_owner_rules') }} as owner_rules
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
),

escaped as (
    select
        *,
        replace(replace(replace(replace(field || '=' || pattern, '!', '!!'), '%', '!%'), '_', '!_'), '*', '%')
            as like_pattern
    from rules
)

select
    line,
    owner,
    field,
    case when contains(pattern, '*') then like_pattern else field || '=' || pattern end as pattern,
    contains(pattern, '*') as has_wildcard,
    valid_from,
    valid_to
from escaped
union all
-- A folder may go by its name, and jobs have only its number.
select distinct
    escaped.line,
    escaped.owner,
    escaped.field,
    'folder=' || cast(folders.folder_number as string) as pattern,
    false as has_wildcard,
    escaped.valid_from,
    escaped.valid_to
from escaped
inner join {{ ref('int_folder_placements') }} as folders
    on 'folder=' || lower(folders.display_name) like escaped.like_pattern escape '!'
where escaped.field = 'folder'

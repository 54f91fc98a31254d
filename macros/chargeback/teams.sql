{% macro traits() -%}
    filter(
        concat(
            {{ slotbook.array_of([
                "'user=' || lower(nullif(user_email, ''))",
                "'project=' || lower(project_id)",
                "'reservation_path=' || lower(reservation_id)",
                "'reservation=' || lower(split_part(reservation_id, '.', -1))",
                "'dataset=' || lower(dataset_id)",
                "'dataset_path=' || lower(replace(project_id, ':', '.') || '.' || dataset_id)",
            ]) }},
            transform(
                coalesce(folder_numbers, {{ slotbook.missing_value(['bigint']) }}),
                {{ slotbook.each('folder') }} 'folder=' || cast(folder as string)
            ),
            transform(
                coalesce(labels, {{ slotbook.missing_value([{'key': 'string', 'value': 'string'}]) }}),
                {{ slotbook.each('label') }} 'label:' || lower(label.key) || '=' || nullif(label.value, '')
            )
        ),
        {{ slotbook.each('trait') }} array_contains(fields_in_use, split_part(trait, '=', 1))
    )
{%- endmacro %}


{% macro fields_in_use(patterns=none) -%}
    (select array_agg(distinct field) as fields_in_use from {{ patterns or ref('int_owner_patterns') }}) as rule_fields
{%- endmacro %}


{% macro trait_patterns(rules) -%}
    (
        with

        spelled as (
            select
                {{ slotbook.all_columns_except(['field', 'pattern']) }},
                -- Or the pattern sales* would take every dataset of the project sales-prod.
                case
                    when field in ('dataset', 'reservation') and regexp_like(pattern, '[.:]') then field || '_path'
                    else lower(field)
                end as field,
                case written.field
                    when 'folder' then regexp_replace(lower(pattern), '^folders/', '')
                    -- bq writes a dataset as project:dataset.
                    when 'dataset' then replace(lower(pattern), ':', '.')
                    else lower(pattern)
                end as wanted
            from {{ rules }} as written
        ),

        escaped as (
            select
                *,
                replace(replace(replace(replace(field || '=' || wanted, '!', '!!'), '%', '!%'), '_', '!_'), '*', '%')
                    as like_pattern
            from spelled
        )

        select
            *,
            case when contains(wanted, '*') then like_pattern else field || '=' || wanted end as pattern,
            contains(wanted, '*') as has_wildcard
        from escaped
        union all
        -- A folder may go by its name, and jobs have only its number.
        select distinct
            escaped.*,
            'folder=' || cast(folders.folder_number as string) as pattern,
            false as has_wildcard
        from escaped
        inner join {{ ref('int_folder_placements') }} as folders
            on 'folder=' || lower(folders.display_name) like escaped.like_pattern escape '!'
        where escaped.field = 'folder'
    )
{%- endmacro %}


{% macro matching_patterns(cases, patterns) -%}
    -- Most rows of a long file are plain names, which need no comparison with every trait.
    select seen.trait, patterns.*
    from (select distinct trait from {{ cases }}) as seen
    inner join {{ patterns }} as patterns on lower(seen.trait) = patterns.pattern
    where not patterns.has_wildcard
    union all
    select seen.trait, patterns.*
    from (select distinct trait from {{ cases }}) as seen
    inner join {{ patterns }} as patterns on lower(seen.trait) like patterns.pattern escape '!'
    where patterns.has_wildcard
{%- endmacro %}


{% macro with_team(charges) -%}
    (
        with

        cases as (
            select traits, billing_date, explode(traits) as trait
            from (select distinct traits, billing_date from {{ charges }}) as distinct_cases
        ),

        matches as (
            {{ slotbook.matching_patterns('cases', ref('int_owner_patterns')) }}
        ),

        teams as (
            select
                cases.traits,
                cases.billing_date,
                coalesce(matches.owner, substr(cases.trait, length(matches.field) + 2)) as team
            from cases
            inner join matches
                on cases.trait = matches.trait and cases.billing_date between matches.valid_from and matches.valid_to
            qualify row_number() over (
                partition by cases.traits, cases.billing_date order by matches.line, cases.trait desc
            ) = 1
        )

        select charges.*, teams.team
        from {{ charges }} as charges
        left join teams on charges.traits = teams.traits and charges.billing_date = teams.billing_date
    )
{%- endmacro %}


{% macro is_dated_rule() -%}
    valid_from > date '1900-01-01' or valid_to < date '9999-12-31'
{%- endmacro %}

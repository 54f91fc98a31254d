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


{% macro fields_in_use() -%}
    (select array_agg(distinct field) as fields_in_use from {{ ref('int_owner_patterns') }}) as owner_fields
{%- endmacro %}


{% macro with_team(charges) -%}
    (
        with

        cases as (
            select traits, billing_date, explode(traits) as trait
            from (select distinct traits, billing_date from {{ charges }}) as distinct_cases
        ),

        seen as (
            select distinct trait from cases
        ),

        -- Most rows of a long file are plain names, which need no comparison with every trait.
        matches as (
            select seen.trait, patterns.*
            from seen
            inner join {{ ref('int_owner_patterns') }} as patterns on lower(seen.trait) = patterns.pattern
            where not patterns.has_wildcard
            union all
            select seen.trait, patterns.*
            from seen
            inner join {{ ref('int_owner_patterns') }} as patterns on lower(seen.trait) like patterns.pattern escape '!'
            where patterns.has_wildcard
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

{{ config(materialized='table') }}

with resources as (
    select * from {{ ref('stg_hierarchy__resources') }}
),

-- Cloud Asset Inventory names projects by number, and jobs name them by id. A lineage's last name is only a parent.
steps as (
    select
        *,
        explode({{ slotbook.series(1, 'greatest(array_size(lineage) - 1, 1)') }}) as depth
    from (
        select
            *,
            case when project_number is not null then min(project_id) over (partition by project_number) end as known_id
        from resources
        where problem is null
    ) as identified
),

named_steps as (
    select
        *,
        try_element_at(lineage, cast(depth as int)) as own_name,
        try_element_at(lineage, cast(depth as int) + 1) as parent
    from steps
),

links as (
    select
        batch,
        file,
        coalesce(valid_from, {{ slotbook.beginning_of_time() }}) as valid_from,
        case when own_name like 'projects/%' then 'projects/' || coalesce(project_id, known_id) else own_name end
            as resource,
        parent,
        case when depth = 1 then project_number end as project_number,
        case when depth = 1 then display_name end as display_name
    from named_steps
),

claims as (
    select
        batch,
        file,
        valid_from,
        resource,
        parent,
        min(project_number) as project_number,
        min(display_name) as display_name
    from links
    where resource like 'projects/%' or resource like 'folders/%'
    group by batch, file, valid_from, resource, parent
),

-- What each load says about a resource, beside the earliest dated parent that the store had before it.
loads as (
    select
        claims.resource,
        claims.valid_from,
        claims.batch,
        min(claims.parent) as parent,
        max(claims.parent) as rival_parent,
        min_by(dated.parent, (dated.valid_from, dated.batch, dated.parent))
        filter (where dated.parent is not null) as earliest_dated_parent
    from claims
    left join claims as dated
        on
            claims.resource = dated.resource
            and claims.valid_from = {{ slotbook.beginning_of_time() }}
            and claims.valid_from < dated.valid_from
            and claims.batch > dated.batch
    where claims.parent is not null
    group by claims.resource, claims.valid_from, claims.batch
),

-- The first load that agrees with itself and with the store settles where a resource was at that time.
settled as (
    select
        resource,
        valid_from,
        min(batch) as batch,
        min_by(parent, batch) as parent
    from loads
    where parent = rival_parent and parent = coalesce(earliest_dated_parent, parent)
    group by resource, valid_from
),

contradictions as (
    select
        claims.batch,
        claims.file,
        min(
            'it puts ' || claims.resource || ' under ' || claims.parent || ', but '
            || case
                when settled.batch < claims.batch then 'the store has it under ' || settled.parent
                when loads.earliest_dated_parent != claims.parent
                    then 'the store has it under ' || loads.earliest_dated_parent
                when loads.parent != claims.parent then 'the same load also puts it under ' || loads.parent
                else 'the same load also puts it under ' || loads.rival_parent
            end
            || ' for that time. If it moved, load the file by itself with --valid-from and the time from which it'
            || ' holds, or --valid-from now'
        ) as problem
    from claims
    inner join loads
        on claims.resource = loads.resource and claims.valid_from = loads.valid_from and claims.batch = loads.batch
    left join settled on claims.resource = settled.resource and claims.valid_from = settled.valid_from
    where claims.parent != settled.parent or claims.batch < coalesce(settled.batch, claims.batch + 1)
    group by claims.batch, claims.file
)

select
    claims.batch,
    claims.file,
    cast(null as bigint) as position,
    claims.valid_from,
    claims.resource,
    claims.parent,
    claims.project_number,
    claims.display_name,
    contradictions.problem
from claims
left join contradictions on claims.batch = contradictions.batch and claims.file = contradictions.file
union all
select
    batch,
    file,
    position,
    valid_from,
    null as resource,
    null as parent,
    null as project_number,
    null as display_name,
    problem
from resources
where problem is not null

with

-- After a failover, the same reservation runs its jobs in the other region.
failover_regions as (
    select
        project_id,
        reservation_name,
        secondary_location,
        explode({{ slotbook.array_of(['region', 'lower(secondary_location)', 'lower(primary_location)']) }}) as region
    from {{ ref('int_reservation_changes') }}
    where {{ slotbook.is_current_state() }} and secondary_location != ''
),

failovers as (
    select
        lower({{ slotbook.reservation_id_of('project_id', 'region', 'reservation_name') }}) as reservation_key,
        min(secondary_location) as secondary_location
    from failover_regions
    group by reservation_key
),

signs as (
    select
        job_key,
        array_agg({{ slotbook.struct_of({'feature': 'feature', 'evidence': 'evidence'}) }}) as needs,
        bool_or(has_run_there) as has_run_there,
        min(edition) as edition
    from {{ ref('int_job_signs') }}
    group by job_key
),

jobs as (
    select
        jobs.region,
        jobs.project_id,
        jobs.job_id,
        jobs.billing_date,
        jobs.reservation_id,
        jobs.assignment_type,
        jobs.workload,
        jobs.workload_field,
        jobs.principal,
        signs.needs as own_needs,
        -- A job that succeeded has shown that it can run where it did, whatever it seems to need.
        case
            when signs.has_run_there is not true or jobs.assignment_type = 'CONTINUOUS' then null
            -- A failover reservation is kept for the day of an outage, which no job's success speaks to.
            when failovers.reservation_key is not null then null
            when jobs.pricing_model = 'capacity' then signs.edition
            -- A script's own record names no reservation, even when its statements ran in one.
            when jobs.pricing_model = 'on_demand' and not jobs.is_script then 'on_demand'
        end as proven_edition,
        failovers.secondary_location,
        jobs.region like 'aws-%' or jobs.region like 'azure-%' as is_in_other_cloud,
        case
            when jobs.assignment_type = 'CONTINUOUS' then 'continuous_queries'
            when jobs.assignment_type = 'BACKGROUND' and jobs.reservation_id is not null
                then case when contains(jobs.job_id, '_index') then 'index_management' else 'background_jobs' end
        end as assigned_feature
    from {{ ref('int_job_streams') }} as jobs
    left join signs on jobs.job_key = signs.job_key
    left join failovers on lower(jobs.reservation_id) = failovers.reservation_key
    -- These stay where they are, whichever way their project pays for queries.
    where not jobs.is_shared_pool and not jobs.is_spark
),

needs as (
    select
        {{ slotbook.all_columns_except(['own_needs']) }},
        explode(concat(coalesce(own_needs, {{ slotbook.array_of([]) }}), {{ slotbook.array_of([
            slotbook.struct_of({'feature': 'assigned_feature', 'evidence': "'its job type is ' || assignment_type"}),
            slotbook.struct_of({
                'feature': "case when secondary_location is not null then 'failover' end",
                'evidence': "'its reservation has the secondary location ' || secondary_location",
            }),
            slotbook.struct_of({
                'feature': "case when is_in_other_cloud then 'omni' end", 'evidence': "'it ran in ' || region",
            }),
        ]) }})) as need
    from jobs
    where own_needs is not null or assigned_feature is not null or secondary_location is not null or is_in_other_cloud
),

placed as (
    select
        needs.*,
        features.feature,
        features.title,
        {{ slotbook.names_where({
            'standard': "features.standard or needs.proven_edition = 'standard'",
            'enterprise': "features.enterprise or needs.proven_edition = 'enterprise'",
            'enterprise_plus': "features.enterprise_plus or needs.proven_edition = 'enterprise_plus'",
            'on_demand': "features.on_demand or needs.proven_edition = 'on_demand'",
        }) }} as editions
    from needs
    inner join {{ ref('edition_features') }} as features on needs.need.feature = features.feature
    -- The limit on CPU is for queries, and not for training in another service or BigQuery's own upkeep.
    where features.feature != 'high_cpu' or needs.assignment_type = 'QUERY'
)

select
    region,
    project_id,
    job_id,
    billing_date,
    reservation_id,
    -- Hashed here for the few jobs with a need, which is much quicker than reading it for all.
    {{ slotbook.stream_key() }} as stream_key,
    assignment_type,
    workload,
    feature,
    title,
    need.evidence,
    editions
from placed
where array_size(editions) < 4
qualify row_number() over (partition by region, project_id, job_id, feature order by need.evidence) = 1

-- Jobs that the current project's organization ran, whichever data they read. A job is in the organization that held
-- its project when it was created: see int_placed_jobs.
-- A script and its children each have rows, as in BigQuery. To count their work once, filter with is_not_script().
with jobs as (
    select * from {{ ref('int_jobs_at_the_clock') }}
    where {{ slotbook.is_retained('creation_time') }} or is_unfinished
),

in_organization as (
    select jobs.*
    from jobs
    inner join {{ ref('current_scope') }} as scope
        -- With no project chosen and several organizations that could be meant, all of them show.
        on jobs.organization_key = scope.organization_key or scope.has_many_organizations
)

select {{ slotbook.declared_columns({'query_info': 'query_info_without_details'}) }}
from in_organization

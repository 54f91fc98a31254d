-- Each second of the jobs in jobs_by_organization. int_reconstructed_minutes shares a job's slot time among them.
-- The columns named scope_ and has_many_ are those of current_scope.
-- A script and its children each have rows, as in BigQuery. To count their work once, filter with is_not_script().
with seconds as (
    select * from {{ ref('int_seconds_at_the_clock') }}
    where {{ slotbook.is_retained('creation_time') }} or is_unfinished
),

in_organization as (
    select * from seconds
    -- With no project chosen and several organizations that could be meant, all of them show.
    where organization_key = scope_organization_key or has_many_organizations
)

select {{ slotbook.declared_columns() }}
from in_organization

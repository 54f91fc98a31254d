-- BigQuery's JOBS_TIMELINE is another name for JOBS_TIMELINE_BY_PROJECT.
select * from {{ ref('jobs_timeline_by_project') }}

-- BigQuery's JOBS is another name for JOBS_BY_PROJECT.
select * from {{ ref('jobs_by_project') }}

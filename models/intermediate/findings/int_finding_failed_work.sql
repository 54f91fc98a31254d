{{ config(materialized=slotbook.answer_materialization()) }}

-- Jobs that cost something and gave no result. On demand a failure is free, and a cancelled job may be billed.
with

failures as (
    select
        job_key,
        pricing_model,
        error_reason,
        slot_ms,
        billed_bytes,
        dbt_model,
        coalesce(user_email, 'an unknown user')
        || coalesce(' on ' || coalesce(dbt_model, {{ slotbook.table_name_of('destination_table') }}), '') as subject
    from {{ ref('int_job_work') }}
    where
        error_reason is not null and not is_script
        and (pricing_model = 'capacity' and slot_ms > 0 or pricing_model = 'on_demand' and billed_bytes > 0)
),

counted as (
    select
        *,
        count(*) over (partition by subject, pricing_model) as failure_count,
        count(*) over (partition by subject, pricing_model, error_reason) as same_reason_count
    from failures
)

select
    job_key,
    subject,
    case when pricing_model = 'capacity' then 'exact' else 'ceiling' end as kind,
    cast(1 as double) as share,
    case
        when pricing_model = 'on_demand'
            then
                'The latest was cancelled, and its record shows ' || {{ slotbook.bytes_in_words('billed_bytes') }}
                || ' billed. BigQuery may charge a cancelled query less than that.'
        else
            'The latest '
            || case when error_reason = 'stopped' then 'was cancelled' else 'failed with ' || error_reason end
            || ' after '
            || case
                when slot_ms >= 360000 then {{ slotbook.number_in_words('slot_ms / 3600000', 1) }} || ' slot-hours. '
                else {{ slotbook.number_in_words('slot_ms / 1000', 1) }} || ' slot-seconds. '
            end
            || case
                when failure_count = 1 then ''
                else
                    'Over all history, that is how ' || {{ slotbook.number_in_words('same_reason_count') }}
                    || ' of these ' || {{ slotbook.number_in_words('failure_count') }} || ' jobs ended. '
            end
            || 'A run that succeeds in its place uses slots too.'
    end as evidence,
    case
        when error_reason = 'stopped' and pricing_model = 'on_demand'
            then
                'Cancelling does not undo the charge. Check the size with a dry run first, and set a limit, so that a '
                || 'query that is too large fails for free.' || chr(10) || chr(10)
                || case
                    when dbt_model is not null then '# In profiles.yml:' || chr(10) || 'maximum_bytes_billed: BYTES'
                    else 'bq query --maximum_bytes_billed=BYTES'
                end
        when error_reason in ('stopped', 'timeout')
            then
                'Find who or what stops these jobs: a person, a timeout or a scheduler. Give a job that is needed '
                || 'the time to finish, or split it, and stop one that is not needed from starting.'
        when error_reason in ('resourcesExceeded', 'billingTierLimitExceeded')
            then
                'Stop retrying it unchanged. Find the stage that gave out with slotbook job, then drop an ORDER BY '
                || 'with no LIMIT, partition large windows, mend a join that multiplies rows, or split the query.'
        when error_reason = 'responseTooLarge'
            then 'Write the result to a destination table or use EXPORT DATA, or return fewer rows and columns.'
        when error_reason in ('quotaExceeded', 'rateLimitExceeded', 'jobRateLimitExceeded')
            then
                'The error message names the limit. Put many small writes to a table into fewer jobs, wait longer '
                || 'before each retry, or ask for a higher quota.'
        when error_reason in ('invalidQuery', 'invalid')
            then
                'A query that fails after it has used slots has usually met bad data, or another write to its table. '
                || 'Use SAFE_CAST and SAFE_DIVIDE, give a MERGE one source row for each key, and run writes in turn.'
        when error_reason in ('accessDenied', 'notFound', 'duplicate')
            then
                'Check the permission or the table that the error message names before the work starts, and make the '
                || 'job wait for whatever creates or drops that table.'
        when regexp_like(error_reason, '(?i)backendError|internalError|tableUnavailable')
            then
                'The fault is in BigQuery. Retry a few times at most, with longer waits, split a long job so that '
                || 'less is lost, and send the job ids to Google support if it goes on.'
        else 'Read the error with slotbook job, mend its cause, and stop retries of a job that cannot succeed.'
    end as fix
from counted

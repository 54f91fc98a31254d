{{ config(materialized=slotbook.answer_materialization()) }}

{% set least_ratio = 2 %}
{% set ratio_still_up = 1.5 %}
{% set millis_before = 28 * 86400000 %}
{% set least_runs = 3 %}
{% set least_runs_within_a_day = 10 %}
{% set least_signal = 7 %}
{% set most_dear_before = 0.15 %}
{% set least_excess_bytes = 10 * 2 ** 30 %}
{% set least_excess_slot_ms = 3600000 %}

-- A query whose median work per run has doubled against the four weeks before, and has stayed up.
with

all_runs as (
    select * from {{ ref('int_query_runs') }}
),

-- On demand and in reservations a query has separate series, so bytes are never compared with slot time.
series as (
    select
        region,
        project_id,
        pricing_model,
        query_name,
        min(job_key) as series_key
    from all_runs
    group by region, project_id, pricing_model, query_name
    having
        count(*) >= {{ 2 * least_runs }} and max(work) > {{ ratio_still_up }} * min(work)
        and count(*) * (avg(work) - min(work))
        >= case when pricing_model = 'on_demand' then {{ least_excess_bytes }} else {{ least_excess_slot_ms }} end
),

runs as (
    select
        series.series_key,
        all_runs.job_key,
        unix_millis(all_runs.creation_time) as millis,
        cast(all_runs.work as double) as work
    from all_runs
    inner join series using (region, project_id, pricing_model, query_name)
),

neighbours as (
    select
        *,
        coalesce(lag(work) over in_order, lead(work) over in_order) as one_side,
        coalesce(lead(work) over in_order, lag(work) over in_order) as other_side
    from runs
    window in_order as (partition by series_key order by millis, job_key)
),

-- The median of a run and its neighbours drops one odd run, and leaves a step where it is.
levels as (
    select
        series_key,
        millis,
        ln(greatest(least(one_side, other_side), least(greatest(one_side, other_side), work))) as level
    from neighbours
),

splits as (
    select
        series_key,
        millis,
        count(*) over weeks_before as count_before,
        count(*) over from_here as count_since,
        avg(level) over from_here - avg(level) over weeks_before as step
    from levels
    window
        weeks_before as (
            partition by series_key order by millis range between {{ millis_before }} preceding and 1 preceding
        ),
        from_here as (partition by series_key order by millis desc range between unbounded preceding and current row)
),

-- The rise is the run that best parts the weeks before it from all runs since. Means find it, and medians judge it.
rises as (
    select
        series_key,
        max_by(millis, (
            round(step * sqrt(count_before * count_since / (count_before + count_since)), 9), millis
        )) as rise_millis
    from splits
    where count_before >= {{ least_runs }} and count_since >= {{ least_runs }} and step >= ln({{ ratio_still_up }})
    group by series_key
),

compared_runs as (
    select
        runs.*,
        rises.rise_millis,
        runs.millis >= rises.rise_millis as is_since,
        row_number() over (partition by runs.series_key order by runs.millis desc, runs.job_key desc) as recency,
        median(runs.work) over (partition by runs.series_key, runs.millis >= rises.rise_millis) as side_median,
        median(case when runs.millis >= rises.rise_millis then runs.work end) over (partition by runs.series_key)
            as median_since
    from runs
    inner join rises on runs.series_key = rises.series_key
    where runs.millis >= rises.rise_millis - {{ millis_before }}
),

comparisons as (
    select
        series_key,
        rise_millis,
        count(*) filter (where not is_since) as count_before,
        count(*) filter (where is_since) as count_since,
        max(side_median) filter (where not is_since) as median_before,
        median_since,
        count(*) filter (where not is_since and work >= 0.9 * median_since) as dear_count_before,
        median(work) filter (where recency <= {{ least_runs }}) as median_now,
        -- How far a run is from the median of its side as a rule, the oddest run apart.
        (sum(abs(ln(work / side_median))) - max(abs(ln(work / side_median)))) / (count(*) - 3) as scatter,
        max(millis) - min(millis) as span_millis,
        max(job_key) filter (where recency = 1) as latest_key,
        max_by(job_key, (millis, job_key)) filter (where not is_since) as last_key_before
    from compared_runs
    group by series_key, rise_millis, median_since
    -- Each side needs its runs near its own median, or two dear runs and a cheap one would pass for three.
    having
        count(*) filter (where is_since and work > side_median / {{ ratio_still_up }}) >= {{ least_runs }}
        and count(*) filter (where not is_since and work < side_median * {{ ratio_still_up }}) >= {{ least_runs }}
),

regressions as (
    select
        comparisons.*,
        latest.subject,
        latest.pricing_model,
        latest.query_hash != earlier.query_hash as has_new_hash
    from all_runs as latest
    inner join comparisons on latest.job_key = comparisons.latest_key
    inner join all_runs as earlier on comparisons.last_key_before = earlier.job_key
    where
        round(median_since / median_before, 3) >= {{ least_ratio }}
        and median_now >= {{ ratio_still_up }} * median_before
        -- The more a query varies from run to run, as one does whose literals change, the more runs it takes.
        and ln(median_since / median_before) * sqrt(count_before * count_since / (count_before + count_since))
        >= {{ least_signal }} * scatter
        -- A size that it often had before is nothing new.
        and dear_count_before <= greatest(1, {{ most_dear_before }} * count_before)
        and (span_millis >= 86400000 or count_before + count_since >= {{ least_runs_within_a_day }})
        and (median_since - median_before) * count_since
        >= case latest.pricing_model when 'on_demand' then {{ least_excess_bytes }} else {{ least_excess_slot_ms }} end
)

select
    compared_runs.job_key,
    regressions.subject,
    'ceiling' as kind,
    1 - median_before / compared_runs.work as share,
    'Since ' || cast({{ slotbook.billing_date('timestamp_millis(regressions.rise_millis)') }} as string) || ', its '
    || {{ slotbook.count_in_words('count_since', 'run') }}
    || case
        when pricing_model = 'on_demand'
            then
                ' billed a median of ' || {{ slotbook.bytes_in_words('regressions.median_since') }} || ', against '
                || {{ slotbook.bytes_in_words('median_before') }}
        else
            ' used a median of ' || {{ slotbook.number_in_words('regressions.median_since / 1000') }}
            || ' slot-seconds, against ' || {{ slotbook.number_in_words('median_before / 1000') }}
    end
    || ' for the ' || {{ slotbook.count_in_words('count_before', 'run') }} || ' of the four weeks before. '
    || case when has_new_hash then 'Its hash has changed. ' else '' end
    || 'The amount is the excess over the earlier median, which more data or a wanted change may justify.' as evidence,
    case
        when has_new_hash then 'Look for an edit on that day to the query, or to a view or schema under it, '
        else 'Look for a table that grew or lost its partitioning on that day, or for a wider range in the filter, '
    end
    || 'and compare a run from before with one from after in slotbook job.'
    || case
        when pricing_model = 'on_demand'
            then
                ' Once it is mended, this limit on the job makes a run of twice the earlier size fail for free.'
                || chr(10) || chr(10) || 'bq query --maximum_bytes_billed='
                || cast(cast(ceil({{ least_ratio }} * median_before) as bigint) as string)
        else ''
    end as fix
from compared_runs
inner join regressions on compared_runs.series_key = regressions.series_key
where compared_runs.is_since and compared_runs.work > median_before

{{ config(materialized=slotbook.answer_materialization()) }}

{#- The least rise: a share of the median day, so that it suits a small bill too, between these amounts. -#}
{%- set share_of_median_day = 0.5 -%}
{%- set least_dollars, most_dollars = 2, 50 -%}
{#- The share of the expected cost by which a jump stays above it, with enough history and without. -#}
{%- set share_of_expected, share_with_little_history = 0.25, 0.5 -%}
{#- After this long, the higher cost is the usual one, and a new jump can start from it. -#}
{%- set longest_days = 28 -%}
{#- A jump of this many days is still going on over a usual weekend. A shorter one has to come back first. -#}
{%- set working_week_days = slotbook.working_week_days() %}

-- A jump starts like a spike, and lasts while cost stays above what was expected before it began.
with

all_days as (
    select * from {{ ref('int_expected_costs') }}
),

expected as (
    select * from all_days
    where subject = 'total' and cost_nanos is not null
),

least_rise as (
    select
        least(greatest({{ share_of_median_day }} * median(cost_nanos), {{ least_dollars }}e9), {{ most_dollars }}e9)
            as floor_nanos
    from expected
    where cost_nanos > 0
),

measured as (
    select
        expected.*,
        greatest(least_rise.floor_nanos, expected.expected_nanos * case
            when expected.method = 'weekday' and expected.has_history then {{ share_of_expected }}
            else {{ share_with_little_history }}
        end) as margin_nanos
    from expected
    cross join least_rise
    where expected.sample_count > 0
),

tested as (
    select
        *,
        cost_nanos - expected_nanos > greatest(margin_nanos, noise_nanos) as is_high
    from measured
),

-- With few weeks to go by, one holiday would make a jump of the next Monday. So the neighbors must agree.
yardsticks as (
    select
        *,
        case
            when method = 'weekday' and has_history then is_high
            else min(is_high) over (partition by day_number)
        end as is_start
    from tested
    qualify method = max(method) over (partition by day_number)
),

-- Each later day is held against its weekday in the jump's first week, whose expected cost comes from before the jump.
followed as (
    select
        starts.day_number as first_day,
        starts.method as first_method,
        days.day_number,
        days.cost_nanos,
        days.is_whole and days.basis = yardsticks.basis as is_known,
        lead(days.cost_nanos, 7) over (partition by starts.day_number order by days.day_number) as next_week_nanos,
        yardsticks.expected_nanos,
        yardsticks.low_median_day,
        yardsticks.high_median_day,
        days.basis = yardsticks.basis and days.cost_nanos - yardsticks.expected_nanos > yardsticks.margin_nanos
            as is_high
    from yardsticks as starts
    inner join expected as days on starts.day_number <= days.day_number and days.method = 'weekday'
    left join yardsticks on starts.day_number + (days.day_number - starts.day_number) % 7 = yardsticks.day_number
    where starts.is_start
),

-- Neither a gap nor a weekend off ends a jump.
ended as (
    select
        *,
        min(case when is_known and not is_high and not {{ slotbook.is_weekend('day_number') }} then day_number end)
            over (partition by first_day) as calm_day
    from followed
),

runs as (
    select
        first_day,
        max(case when is_high and day_number < first_day + {{ longest_days }} then day_number end) as last_day,
        max(case when is_high then day_number end) as high_until_day,
        calm_day is null and (
            max_by(is_high, day_number) filter (where is_high or is_known)
            or count(*) filter (where is_high) >= {{ working_week_days }}
        ) as is_ongoing
    from ended
    where calm_day is null or day_number < calm_day
    group by first_day, first_method, calm_day
    -- In the first week, what passes and comes again a week later is a weekly schedule.
    having not coalesce(
            first_method = 'neighbors' and calm_day < first_day + 7
            and min(case when is_high then 2 * next_week_nanos > cost_nanos + expected_nanos end),
            false
        )
),

-- Most days of a jump could start one themselves. They are dropped, and must not hide a jump that follows it.
marked as (
    select
        *,
        coalesce(max(last_day) over earlier < first_day, true) as is_first
    from runs
    window earlier as (order by first_day rows between unbounded preceding and 1 preceding)
),

outside as (
    select * from marked
    qualify is_first or first_day > max(case when is_first then last_day end) over (order by first_day)
),

jumps as (
    select * from outside
    qualify coalesce(
            max(last_day) over (order by first_day rows between unbounded preceding and 1 preceding) < first_day, true
        )
),

jump_days as (
    select
        followed.*,
        jumps.high_until_day,
        jumps.is_ongoing
    from jumps
    inner join followed on jumps.first_day = followed.first_day and jumps.last_day >= followed.day_number
    where followed.is_high or followed.is_known
)

select
    all_days.*,
    jump_days.first_day as jump_first_day,
    jump_days.high_until_day as jump_high_until_day,
    jump_days.is_ongoing as is_jump_ongoing,
    jump_days.expected_nanos as jump_expected_nanos,
    jump_days.low_median_day as jump_low_median_day,
    jump_days.high_median_day as jump_high_median_day
from all_days
left join jump_days on all_days.day_number = jump_days.day_number and all_days.subject = 'total'
where all_days.method = 'weekday'

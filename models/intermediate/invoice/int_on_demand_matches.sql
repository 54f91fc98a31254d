{{ config(materialized=slotbook.answer_materialization()) }}

-- On-demand work on both sides, in the invoice's currency: by job where the bill names one, else by project and day.
with

currencies as (
    select * from {{ ref('int_invoice_currencies') }}
),

bill as (
    select
        bill.*,
        -- A cost table's row is a whole month. A job counts on the day that it ended, whichever hour the bill gives.
        case when bill.source != 'cost_table' then coalesce(bill.job_billing_date, bill.usage_date) end as billing_date,
        -- A cost table does not tell us from eu, which have one list price.
        {{ slotbook.scaled('prices.price', 'currencies.conversion_rate') }} as price_per_tib
    from {{ ref('int_invoice_rows') }} as bill
    inner join currencies on bill.invoice_month = currencies.invoice_month and bill.currency = currencies.currency
    left join {{ ref('prices') }} as prices
        on {{ slotbook.is_price_for(
            'prices', "coalesce(bill.region, 'us')", "'on_demand'", 'coalesce(bill.job_billing_date, bill.usage_date)'
        ) }}
    where bill.charge_kind = 'on_demand' and (bill.gross_cost != 0 or bill.billed_bytes != 0)
),

-- Usage first, price second: what the billed bytes would cost at slotbook's price.
valued as (
    select
        *,
        coalesce(
            -- A model's bytes do not tell its rate.
            case when statement_type = 'CREATE_MODEL' then coalesce(nullif(list_cost, 0), nullif(gross_cost, 0)) end,
            {{ slotbook.scaled('price_per_tib', 'cast(billed_bytes as double) / 1099511627776') }},
            list_cost,
            gross_cost
        ) as usage_cost,
        case
            when coalesce(statement_type, '') != 'CREATE_MODEL'
                then {{ slotbook.scaled('price_per_tib', 'cast(job_bytes as double) / 1099511627776') }}
        end as recorded_cost
    from bill
),

project_rows as (
    select
        invoice_month,
        project_id,
        currency,
        count(*) as row_count,
        bool_or(job_id is null) as has_unnamed_work,
        bool_or(source = 'cost_table') as has_cost_table
    from bill
    group by invoice_month, project_id, currency
),

projects as (
    select
        invoice_month,
        project_id,
        currency,
        bool_or(has_unnamed_work) over (partition by invoice_month, project_id) as is_pooled,
        bool_or(has_cost_table) over (partition by invoice_month, project_id) as is_monthly
    from project_rows
    qualify row_number() over (partition by invoice_month, project_id order by row_count desc, currency asc) = 1
),

-- A cost table can be saved without its project column.
without_projects as (
    select * from projects
    qualify count(project_id) over (partition by invoice_month) = 0
),

named_jobs as (
    select distinct job_key from bill
),

jobs as (
    select
        charges.*,
        {{ slotbook.from_nanos('charges.cost_nanos') }} as cost,
        main.invoice_month,
        coalesce(projects.currency, whole.currency, main.currency) as currency,
        named_jobs.job_key is null and coalesce(projects.is_pooled, whole.is_pooled, false) as is_pooled,
        coalesce(projects.is_monthly, whole.is_monthly, false) as is_monthly,
        whole.invoice_month is not null as lacks_project
    from {{ ref('int_ledger') }} as charges
    inner join currencies as main
        on {{ slotbook.invoice_month_of('charges.billing_date') }} = main.invoice_month and main.is_main
    left join projects on main.invoice_month = projects.invoice_month and charges.project_id = projects.project_id
    left join without_projects as whole on main.invoice_month = whole.invoice_month
    left join named_jobs on charges.job_key = named_jobs.job_key
    where coalesce(charges.pricing_model, 'on_demand') = 'on_demand'
),

both_sides as (
    select
        jobs.invoice_month,
        jobs.currency,
        case when not jobs.is_pooled then jobs.region end as region,
        case when not jobs.lacks_project then jobs.project_id end as project_id,
        case when not jobs.is_pooled then jobs.job_id end as job_id,
        case when not (jobs.is_pooled and jobs.is_monthly) then jobs.billing_date end as billing_date,
        true as is_loaded,
        false as is_unloaded_statement,
        {{ slotbook.scaled('jobs.cost', 'currencies.conversion_rate') }} as estimate,
        jobs.estimate_reason,
        jobs.unpriced_reason,
        case when jobs.is_estimated or jobs.cost is null then null else jobs.billed_bytes end as known_bytes,
        null as billed_bytes,
        null as usage_cost,
        null as recorded_cost,
        false as is_correction,
        false as is_free,
        null as gross_cost,
        2e-9 as usage_tolerance,
        0 as price_tolerance
    from jobs
    inner join currencies on jobs.invoice_month = currencies.invoice_month and jobs.currency = currencies.currency
    union all
    select
        invoice_month,
        currency,
        case when job_id is not null then region end as region,
        project_id,
        job_id,
        billing_date,
        job_key is not null as is_loaded,
        is_unloaded_statement,
        null as estimate,
        null as estimate_reason,
        null as unpriced_reason,
        null as known_bytes,
        billed_bytes,
        usage_cost,
        recorded_cost,
        is_correction,
        -- The free tier is a list price of zero.
        gross_cost = 0 and coalesce(list_cost, 0) = 0 as is_free,
        gross_cost,
        -- An export cuts amounts off at six places. A cost table rounds TiB to two.
        case when source = 'cost_table' then 0.005 * coalesce(price_per_tib, 1) else 1e-6 end as usage_tolerance,
        {{ slotbook.rounding_of_cost() }} as price_tolerance
    from valued
),

matches as (
    select
        invoice_month,
        currency,
        region,
        project_id,
        job_id,
        billing_date,
        bool_or(is_loaded) as is_loaded,
        count(gross_cost) > 0 as is_billed,
        bool_or(is_unloaded_statement) as is_unloaded_statement,
        min(estimate_reason) as estimate_reason,
        min(unpriced_reason) as unpriced_reason,
        {{ slotbook.invoice_total('estimate') }} as estimate,
        {{ slotbook.invoice_total('estimate', 'estimate_reason is not null') }} as doubtful_estimate,
        {{ slotbook.invoice_total('usage_cost') }} as usage_cost,
        max(recorded_cost) as recorded_cost,
        {{ slotbook.invoice_total('usage_cost', 'is_correction') }} as corrected_cost,
        {{ slotbook.invoice_total('usage_cost', 'is_free') }} as free_cost,
        {{ slotbook.invoice_total('gross_cost') }} as gross_cost,
        job_id is not null and sum(known_bytes) = sum(billed_bytes) as has_same_bytes,
        count(gross_cost) > 0 and count(billed_bytes) = 0 as lacks_bytes,
        sum(usage_tolerance) as usage_tolerance,
        sum(price_tolerance) as price_tolerance
    from both_sides
    group by invoice_month, currency, region, project_id, job_id, billing_date
)

select
    {{ slotbook.all_columns_except(['usage_cost', 'has_same_bytes', 'lacks_bytes']) }},
    case
        when has_same_bytes or (is_billed and abs(usage_cost - estimate) <= usage_tolerance) then 0
        when lacks_bytes and abs(gross_cost - estimate) <= price_tolerance then 0
        else {{ slotbook.invoice_amount('usage_cost - estimate') }}
    end as usage_gap
from matches

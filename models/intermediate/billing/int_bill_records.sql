{{ config(materialized='appended') }}

with

arrived as (
    select * from {{ ref('stg_billing__export_rows') }}
    where {{ slotbook.has_arrived() }}
    union all
    select * from {{ ref('stg_billing__cost_table_rows') }}
    where {{ slotbook.has_arrived() }}
),

spelled_alike as (
    select
        *,
        coalesce(
            nullif(lower(location), 'global'),
            nullif(regexp_extract(lower(sku), '[(](us|eu|europe|[a-z]+-[a-z-]+[0-9]+)[)]', 1), ''),
            nullif(regexp_extract(lower(sku), '[ (](us|eu|europe) [(]?multi-region', 1), '')
        ) as place,
        case
            when cost_type is null or lower(cost_type) = 'usage' then 'regular'
            else replace(lower(cost_type), ' ', '_')
        end as plain_cost_type,
        upper(try_element_at(
            filter(labels, {{ slotbook.each('label') }} label.key = 'goog-bq-feature-type'), 1
        ).value) as feature,
        nullif(regexp_extract(coalesce(resource_path, resource_name), '/jobs/([^/]+)$', 1), '') as job_id,
        nullif(regexp_extract(coalesce(resource_path, resource_name), '/datasets/([^/]+)', 1), '') as dataset_id,
        coalesce(
            metered_amount * {{ slotbook.bytes_per('metered_unit') }},
            priced_amount * {{ slotbook.bytes_per('priced_unit') }}
        ) as used_bytes,
        coalesce(
            metered_amount * {{ slotbook.millis_per('metered_unit') }},
            priced_amount * {{ slotbook.millis_per('priced_unit') }}
        ) as used_ms,
        -- A spreadsheet keeps only 15 digits, and byte-seconds have more.
        cast(coalesce(metered_amount, priced_amount) as float) as rough_amount
    from arrived
)

select
    batch,
    file,
    position,
    source,
    shard_set,
    column_set,
    -- Of values, never of their text, so that a row is the same row in every form of file.
    md5(concat_ws(
        chr(31),
        {%- for value in [
            'source', 'billing_account_id', 'invoice_number', 'invoice_month', 'billing_date',
            'div(unix_millis(usage_start_time), 1000)', 'div(unix_millis(export_time), 1000)', 'place', 'project_id',
            'coalesce(job_id, dataset_id, resource_name, resource_path)', 'coalesce(sku, sku_id)', 'plain_cost_type',
            'correction', 'currency',
            'cast(gross_cost * 1000000000 as decimal(38, 0))', 'cast(credits * 1000000000 as decimal(38, 0))',
            'try_cast(cast(cast(rough_amount as double) as string) as decimal(38, 6))',
        ] %}
            coalesce(cast({{ value }} as string), ''),
        {%- endfor %}
        coalesce(array_join(transform(labels, {{ slotbook.each('label') }} label.key || '=' || label.value), ','), '')
    )) as fingerprint,
    {{ slotbook.text_key(
        "concat_ws(chr(31), coalesce(service, ''), coalesce(sku, ''), coalesce(feature, ''), plain_cost_type)"
    ) }} as sku_key,
    billing_account_id,
    invoice_number,
    invoice_month,
    billing_date,
    last_billing_date,
    usage_start_time,
    export_time,
    case when place = 'europe' then 'eu' else place end as region,
    project_id,
    project_number,
    job_id,
    dataset_id,
    case when resource_path is null and not contains(resource_name, '/') then resource_name end as bare_resource_name,
    labels,
    feature,
    service,
    sku_id,
    sku,
    plain_cost_type as cost_type,
    correction is not null or plain_cost_type = 'adjustment' as is_correction,
    case when abs(used_bytes) < 9e18 then cast(round(used_bytes) as bigint) end as usage_bytes,
    case when abs(used_ms) < 9e18 then cast(round(used_ms) as bigint) end as usage_ms,
    coalesce(priced_amount, metered_amount) as usage_amount,
    case when priced_amount is not null then priced_unit else metered_unit end as usage_unit,
    currency,
    case when currency = 'USD' then 1 when conversion_rate > 0 then conversion_rate end as conversion_rate,
    list_cost,
    gross_cost,
    credits,
    problem
from spelled_alike

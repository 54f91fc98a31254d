{% macro archived_bill() -%}
    {#- The manifest is read without source(), which would make every load of jobs run the bill's models. -#}
    {%- set records = slotbook.archived('billing_exports') -%}
    {%- if model.resource_type == 'unit_test' -%}
        {{ return(records) }}
    {%- endif -%}
    (
        select records.*, files.shard_set, files.columns, files.has_resource_column
        from {{ records }} as records
        inner join (
            select
                batch,
                file,
                shard_set,
                columns,
                -- JSON Lines leave NULLs out, so a shard in which no row has a resource needs its siblings to tell.
                bool_or(array_contains(columns, 'resource') or array_contains(columns, 'subscription'))
                    over (partition by batch, coalesce(shard_set, cast(file as string))) as has_resource_column
            from (
                select
                    *,
                    -- BigQuery numbers the shards of an export with twelve digits.
                    case
                        when regexp_like(path, '000000[0-9]{6}[^/]*$')
                            then {{ slotbook.replace_matches('path', '000000[0-9]{6}', '*') }}
                    end as shard_set
                from {{ slotbook.file_manifest() }}
            ) as named
        ) as files on records.batch = files.batch and records.file = files.file
    )
{%- endmacro %}

{{ config(materialized=slotbook.answer_materialization()) }}

{#- The patterns match the words and signs of a query, with one space between them and no comments. -#}
{% set word = '(?:`[^`]+`|[a-z0-9_]+)' %}
{% set table = '(' ~ word ~ '(?: [-.:] ' ~ word ~ ')*|\\[ [^\\]]+ \\])' %}
{% set count = '(?:[0-9]+|@ [a-z0-9_]+|[?])' %}
{% set select_star = 'select (?:all )?(?:' ~ word ~ ' [.] )?[*] (?:except [(] [^()]+ [)] )?' %}
{% set preview = '(?i)^(?:' ~ select_star ~ ')?from ' ~ table ~ '(?: (?:as )?' ~ word ~ ')?(?: [|] >)?'
    ~ ' limit ' ~ count ~ '(?: offset ' ~ count ~ ')?(?: ;)*$' %}

{#- This one matches the text as it is. -#}
{% set gap = '(?:\\s|' ~ slotbook.comment_pattern() ~ ')*' %}
{% set opening = '(?is)^' ~ gap ~ '(?:from|select' ~ gap ~ '(?:all\\b' ~ gap ~ ')?(?:[^\\s.,]+\\s*[.]\\s*)?[*])' %}

-- SELECT * FROM a table LIMIT n and nothing else. It is billed for the whole table, and a preview is free.
with

candidates as (
    select
        job_key,
        project_id,
        pricing_model,
        billed_bytes,
        try_element_at(referenced_tables, 1) as read_table,
        {{ slotbook.query_words('query') }} as words
    from {{ ref('int_job_work') }}
    where
        query is not null and statement_type = 'SELECT' and error_reason is null and not is_unfinished
        and (pricing_model = 'on_demand' and billed_bytes > 0 or pricing_model = 'capacity' and slot_ms > 0)
        and {{ slotbook.table_name_of('destination_table') }} is null
        and coalesce(array_size(referenced_tables), 0) <= 1
        and not coalesce(is_query_truncated, false)
        -- Cutting a text into words is slow, and few texts pass this.
        and regexp_like(query, '(?i)limit') and array_size({{ slotbook.all_matches('query', opening) }}) > 0
),

previews as (
    select
        *,
        {{ slotbook.table_name_of('read_table') }} as read_name,
        {{ slotbook.replace_matches(
            'regexp_extract(words, ' ~ slotbook.text_literal(preview) ~ ', 1)', '[` \\[\\]]', ''
        ) }} as written_name
    from candidates
),

resolved as (
    select
        *,
        case
            when not contains(written_name, '.')
                then concat_ws('.', read_table.project_id, read_table.dataset_id, written_name)
            when regexp_like(written_name, '^[^.:]+[.][^.]+$') then project_id || '.' || written_name
            else written_name
        end as full_name
    from previews
    -- Wildcards, metadata and temporary tables have no preview.
    where written_name != '' and not regexp_like(written_name, '(?i)[*]|information_schema|[.]__|(^|[.:])_[^.]*[.]')
),

-- A query on a view refers to the tables under it, and a view has no preview.
of_tables as (
    select
        *,
        coalesce(read_name, full_name) as subject
    from resolved
    where
        read_table.table_id is null
        or lower(replace(replace(read_name, ':', '.'), ' ', '')) = lower(replace(full_name, ':', '.'))
)

select
    job_key,
    subject,
    case when read_name is null then 'ceiling' else 'exact' end as kind,
    cast(1 as double) as share,
    'The latest is SELECT * with a LIMIT and no filter'
    || coalesce(', and billed ' || {{ slotbook.bytes_in_words('billed_bytes') }}, '') || '. '
    || case
        when pricing_model = 'on_demand' then 'LIMIT cuts the bytes billed only on a clustered table. '
        else 'A preview uses no slots. '
    end
    || case
        when read_name is null then 'Its record names no table, so this may be a view, which has no free preview.'
        else 'An external table or a materialized view has no free preview.'
    end as evidence,
    'Look at rows with the Preview tab of the console, bq head or tabledata.list, which are free. On demand, '
    || 'maximum_bytes_billed makes such a query fail before it costs anything.' || chr(10) || chr(10)
    || 'bq head --max_rows=100 ' || chr(39) || replace(
        coalesce(
            read_table.project_id || ':' || read_table.dataset_id || '.' || read_table.table_id,
            nullif(regexp_extract(subject, '^(.+)[.:]([^.]+[.][^.]+)$', 1), '') || ':'
            || regexp_extract(subject, '^(.+)[.:]([^.]+[.][^.]+)$', 2),
            subject
        ),
        chr(39), chr(39) || chr(92) || chr(39) || chr(39)
    ) || chr(39) as fix
from of_tables

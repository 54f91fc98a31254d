{% macro quoted_pattern() -%}
    {%- set quoted = [] -%}
    {%- for quote in ["'", '"'] -%}
        {%- do quoted.append('QQQ(?:Q{0,2}(?:[^Q\\\\]+|\\\\.))*Q{0,3}' | replace('Q', quote)) -%}
    {%- endfor -%}
    {%- for quote in ["'", '"', '`'] -%}
        {%- do quoted.append('Q(?:[^Q\\\\]+|\\\\.)*Q?' | replace('Q', quote)) -%}
    {%- endfor -%}
    {{ return(quoted | join('|')) }}
{%- endmacro %}


{% macro comment_pattern() -%}
    {{ return('(?:--|#)[^\\r\\n]*|/[*].*?(?:[*]/|\\z)') }}
{%- endmacro %}


{% macro query_text_hash(query) -%}
    {#- Quoted text is matched whole, so that nothing inside it is taken for a comment. -#}
    {%- set comment = slotbook.comment_pattern() -%}
    {#- The text is cut into comments and phrases, which end at any white space but a lone space. -#}
    {%- set plain = '[^-/#\'"` \\t\\r\\n]' -%}
    {%- set any_quoted = slotbook.quoted_pattern() -%}
    {%- set phrase = '(?:' ~ any_quoted ~ '|' ~ plain ~ ')(?:' ~ any_quoted ~ '| ?' ~ plain ~ ')*' -%}
    {%- set parts = slotbook.all_matches(query, '(?s)' ~ comment ~ '|' ~ phrase ~ '|[-/]') -%}
    nullif(md5(array_join(
        filter({{ parts }}, {{ slotbook.each('part') }} left(part, 1) != '#' and left(part, 2) not in ('--', '/*')), ' '
    )), md5(''))
{%- endmacro %}


{% macro dbt_model_in_comment(query) -%}
    case when contains({{ query }}, '"node_id"')
        then nullif(regexp_extract({{ query }}, '/[*] *[{][^*]*"node_id": *"([^"]+)"', 1), '')
    end
{%- endmacro %}


{% macro model_type_in(query) -%}
    {#- Comments and quoted text are matched too, so that an option inside them is passed over. -#}
    {%- set option = '\\bmodel_type\\s*=\\s*[\'"]\\w+[\'"]' -%}
    {%- set pattern = '(?is)' ~ [option, slotbook.comment_pattern(), slotbook.quoted_pattern()] | join('|') -%}
    regexp_extract(upper(try_element_at(filter(
        {{ slotbook.all_matches(query, pattern) }}, {{ slotbook.each('part') }} lower(left(part, 10)) = 'model_type'
    ), 1)), '([A-Z0-9_]+).$', 1)
{%- endmacro %}


{% macro query_words(query) -%}
    {%- set pattern = '(?s)' ~ [slotbook.comment_pattern(), slotbook.quoted_pattern(), '\\w+', '\\S'] | join('|') -%}
    array_join(filter(
        {{ slotbook.all_matches(query, pattern) }},
        {{ slotbook.each('part') }} left(part, 1) != '#' and left(part, 2) not in ('--', '/*')
    ), ' ')
{%- endmacro %}


{% macro query_hash_of(job, hash_of_same_text='null') -%}
    coalesce(
        nullif({{ job }}.query_info.query_hashes.normalized_literals, ''),
        {{ hash_of_same_text }},
        'text:' || {{ job }}.query_text_hash
    )
{%- endmacro %}


{% macro is_hash_of_text(query_hash) -%}
    left({{ query_hash }}, 5) = 'text:'
{%- endmacro %}


{% macro query_opening(query) -%}
    left({{ query }}, 1000)
{%- endmacro %}

{% macro query_text_hash(query) -%}
    {#- Quoted text is matched whole, so that nothing inside it is taken for a comment. -#}
    {%- set quoted = [] -%}
    {%- for quote in ["'", '"'] -%}
        {%- do quoted.append('QQQ(?:Q{0,2}(?:[^Q\\\\]+|\\\\.))*Q{0,3}' | replace('Q', quote)) -%}
    {%- endfor -%}
    {%- for quote in ["'", '"', '`'] -%}
        {%- do quoted.append('Q(?:[^Q\\\\]+|\\\\.)*Q?' | replace('Q', quote)) -%}
    {%- endfor -%}
    {%- set comment = '(?:--|#)[^\\r\\n]*|/[*].*?(?:[*]/|\\z)' -%}
    {#- The text is cut into comments and phrases, which end at any white space but a lone space. -#}
    {%- set plain = '[^-/#\'"` \\t\\r\\n]' -%}
    {%- set any_quoted = quoted | join('|') -%}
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

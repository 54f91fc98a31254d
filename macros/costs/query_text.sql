{% macro query_text_hash(query) -%}
    {#- Quoted text is matched and put back, so that nothing inside it is taken for a comment. -#}
    {%- set quoted = [] -%}
    {%- for quote in ["'", '"'] -%}
        {%- do quoted.append('QQQ(?:Q{0,2}(?:[^Q\\\\]+|\\\\.))*Q{0,3}' | replace('Q', quote)) -%}
    {%- endfor -%}
    {%- for quote in ["'", '"', '`'] -%}
        {%- do quoted.append('Q(?:[^Q\\\\]+|\\\\.)*Q?' | replace('Q', quote)) -%}
    {%- endfor -%}
    {%- set comment = '(?:--|#)[^\\r\\n]*|/[*].*?(?:[*]/|\\z)' -%}
    {#- Any run of comments and white space becomes one space. A lone space is left alone, which is faster. -#}
    {%- set gap = '(?: ?(?:%s|[\\t\\r\\n])|  )(?:[ \\t\\r\\n]+|%s)*' % (comment, comment) -%}
    {%- set pattern = '(?s)(%s)|%s' % (quoted | join('|'), gap) -%}
    nullif(md5(trim({{ slotbook.replace_matches(query, pattern, '$1 ') }})), md5(''))
{%- endmacro %}


{% macro dbt_model_in_comment(query) -%}
    case when contains({{ query }}, '"node_id"')
        then nullif(regexp_extract({{ query }}, '/[*] *[{][^*]*"node_id": *"([^"]+)"', 1), '')
    end
{%- endmacro %}

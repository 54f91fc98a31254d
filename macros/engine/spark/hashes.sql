{% macro spark__text_key(text) -%}
    {#- The digest's last eight bytes, least significant first, as DuckDB reads them. -#}
    (cast(conv(
        regexp_replace(md5({{ text }}), '^.{16}(..)(..)(..)(..)(..)(..)(..)(..)$', '$8$7$6$5$4$3$2$1'), 16, 10
    ) as decimal(20, 0)) div 2)
{%- endmacro %}


{% macro spark__hash_of(values) -%}
    {#- xxhash64 passes over NULLs, so on its own it could not tell (1, NULL) from (NULL, 1). -#}
    xxhash64(to_json(struct({{ values | join(', ') }})))
{%- endmacro %}


{% macro spark__hash_of_row(alias) -%}
    {{ slotbook.spark__hash_of([alias ~ '.*']) }}
{%- endmacro %}

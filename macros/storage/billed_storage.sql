{% macro is_table_copy(table_type) -%}
    coalesce(upper({{ table_type }}) in ('CLONE', 'SNAPSHOT'), false)
{%- endmacro %}


{% macro billed_as_active(active, long_term, fail_safe, is_live) -%}
    {#- Active physical bytes include time travel already, but not fail-safe. -#}
    ({{ active }} + {{ fail_safe }} + case when {{ is_live }} then 0 else {{ long_term }} end)
{%- endmacro %}


{% macro default_time_travel_hours() -%}
    168
{%- endmacro %}


{% macro storage_dollars(gib_months, price) -%}
    {#- Nothing stored costs nothing, even where the price is not known. -#}
    case when {{ gib_months }} = 0 then 0 else {{ gib_months }} * {{ price }} end
{%- endmacro %}


{% macro monthly_storage_cost(billing_model) -%}
    {%- for age in ['active', 'long_term'] %}
    {{ '+ ' if not loop.first }}{{ slotbook.storage_dollars(
        '%s_%s_gib' % (age, billing_model), '%s_%s_price' % (age, billing_model)
    ) }}
    {%- endfor %}
{%- endmacro %}


{% macro gib_in_words(gib) -%}
    {{ slotbook.bytes_in_words(gib ~ ' * power(2, 30)') }}
{%- endmacro %}

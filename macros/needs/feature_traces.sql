{% macro names_where(conditions) -%}
    {%- set names = [] -%}
    {%- for name, condition in conditions.items() -%}
        {%- do names.append("case when %s then '%s' end" % (condition, name)) -%}
    {%- endfor -%}
    filter({{ slotbook.array_of(names) }}, {{ slotbook.each('found') }} found is not null)
{%- endmacro %}


{% macro may_name_a_feature(query) -%}
    {#- How each phrase of features_named_in opens. A comment may stand between any two words, so its start will do. -#}
    {%- set comment = '--|#|/[*]' -%}
    {%- set openings = [
        '(?:ml|ai)[`\\s]*(?:C|[.][`\\s]*(?:C|\\w+[`\\s]*(?:C|[(])))',
        '(?:create|replace|alter|export)\\s*(?:C|model|materialized|search|vector|row|data|property)',
        'graph(?:_table|_expand|\\s*(?:C)|\\s*`|\\s+\\w)',
        'kms_key_name|data_governance_type|refresh_materialized_view',
    ] -%}
    regexp_like({{ query }}, {{ slotbook.text_literal('(?i)\\b(?:%s)' % (openings | join('|') | replace('C', comment))) }})
{%- endmacro %}


{% macro bare_code(query) -%}
    {%- set pattern = '(?s)' ~ [slotbook.comment_pattern(), slotbook.quoted_pattern(), '[^-/#\'"`]+|[-/]'] | join('|') -%}
    {%- set joined -%}
        upper(array_join(transform({{ slotbook.all_matches(query, pattern) }}, {{ slotbook.each('part') }} case
            when left(part, 1) = '#' or left(part, 2) in ('--', '/*') then ' '
            when left(part, 1) in ('"', chr(39)) then '"' || regexp_extract(part, '[A-Za-z_]+', 0) || '"'
            when left(part, 1) = '`' then ' ' || {{ slotbook.replace_matches('part', '[^A-Za-z0-9_.]', '') }} || ' '
            else part
        end), ''))
    {%- endset -%}
    replace(replace({{ slotbook.replace_matches(joined, '\\s+', ' ') }}, ' .', '.'), '. ', '.')
{%- endmacro %}


{% macro features_named_in(code) -%}
    {%- set create = '\\bCREATE (?:OR REPLACE )?' -%}
    {%- set export_to = '\\bEXPORT DATA [^;]*[(,] ?FORMAT ?= ?' -%}
    {%- set phrases = {
        'CREATE MODEL': create ~ 'MODEL ',
        'ALTER MODEL': '\\bALTER MODEL ',
        'EXPORT MODEL': '\\bEXPORT MODEL ',
        'MATRIX_FACTORIZATION': create ~ 'MODEL [^;]*[(,] ?MODEL_TYPE ?= ?"MATRIX_FACTORIZATION"',
        'CREATE MATERIALIZED VIEW': create ~ 'MATERIALIZED VIEW ',
        'ALTER MATERIALIZED VIEW': '\\bALTER MATERIALIZED VIEW ',
        'BQ.REFRESH_MATERIALIZED_VIEW': '\\bCALL BQ[.]REFRESH_MATERIALIZED_VIEW\\b',
        'CREATE SEARCH INDEX': create ~ 'SEARCH INDEX ',
        'ALTER SEARCH INDEX': '\\bALTER SEARCH INDEX ',
        'CREATE VECTOR INDEX': create ~ 'VECTOR INDEX ',
        'ALTER VECTOR INDEX': '\\bALTER VECTOR INDEX ',
        'CREATE ROW ACCESS POLICY': create ~ 'ROW ACCESS POLICY ',
        'CREATE DATA_POLICY': create ~ 'DATA_POLICY ',
        'DATA_MASKING': '[(,] ?DATA_GOVERNANCE_TYPE ?= ?"DATA_MASKING"',
        'kms_key_name': '\\bOPTIONS ?[(](?:[^;]*,)? ?KMS_KEY_NAME ?= ?"PROJECTS"',
        'EXPORT DATA to Bigtable': export_to ~ '"CLOUD_BIGTABLE"',
        'EXPORT DATA to Spanner': export_to ~ '"CLOUD_SPANNER"',
        'EXPORT DATA to AlloyDB': export_to ~ '"ALLOYDB"',
        'EXPORT DATA to Pub/Sub': export_to ~ '"CLOUD_PUBSUB"',
        'CREATE PROPERTY GRAPH': create ~ 'PROPERTY GRAPH ',
        'GRAPH_EXPAND': '[ ,(]GRAPH_EXPAND ?[(] ?"',
        'GRAPH_TABLE': '(?:FROM |JOIN |, ?)GRAPH_TABLE ?[(]',
        'GRAPH ... MATCH': '\\bGRAPH [\\w.-]+ (?:OPTIONAL )?MATCH\\b',
    } -%}
    {%- set conditions = {} -%}
    {%- for name, pattern in phrases.items() -%}
        {%- do conditions.update({name: 'regexp_like(%s, %s)' % (code, slotbook.text_literal(pattern))}) -%}
    {%- endfor -%}
    case
        when {{ code }} is null then {{ slotbook.missing_value(['string']) }}
        else concat({{ slotbook.names_where(conditions) }}, {{ slotbook.ml_calls_in(code) }})
    end
{%- endmacro %}


{% macro ml_calls_in(code) -%}
    {#- A dataset may be called ml and hold functions, so a call counts if its name is Google's or it takes a model. -#}
    {%- set ml = '
        ADVANCED_WEIGHTS ANNOTATE_IMAGE ARIMA_COEFFICIENTS ARIMA_EVALUATE BAG_OF_WORDS BUCKETIZE CENTROIDS
        CONFUSION_MATRIX CONVERT_COLOR_SPACE CONVERT_IMAGE_TYPE CORRELATION DECODE_IMAGE DESCRIBE_DATA DETECT_ANOMALIES
        DETECT_CHANGE_POINTS DISTANCE ENTITY_FEATURES_AT_TIME EVALUATE EXPLAIN_FORECAST EXPLAIN_PREDICT FEATURES_AT_TIME
        FEATURE_CROSS FEATURE_IMPORTANCE FEATURE_INFO FORECAST GENERATE_EMBEDDING GENERATE_TEXT GET_INSIGHTS
        GLOBAL_EXPLAIN HASH_BUCKETIZE HOLIDAY_INFO IMPUTER LABEL_ENCODER LP_NORM MAX_ABS_SCALER MIN_MAX_SCALER
        MULTI_HOT_ENCODER NGRAMS NORMALIZER ONE_HOT_ENCODER POLYNOMIAL_EXPAND PREDICT PRINCIPAL_COMPONENTS
        PRINCIPAL_COMPONENT_INFO PROCESS_DOCUMENT QUANTILE_BUCKETIZE RECOMMEND RECONSTRUCTION_LOSS RESIZE_IMAGE
        ROBUST_SCALER ROC_CURVE SEASONALITY STANDARD_SCALER TFDV_DESCRIBE TFDV_VALIDATE TF_IDF TRAINING_INFO TRANSCRIBE
        TRANSFORM TRANSLATE TREND TRIAL_INFO UNDERSTAND_TEXT VALIDATE_DATA_DRIFT VALIDATE_DATA_SKEW WEIGHTS
    '.split() | join('|') -%}
    {%- set ai = '
        AGG CLASSIFY COUNT_TOKENS DETECT_ANOMALIES EMBED EVALUATE FORECAST GENERATE GENERATE_BOOL GENERATE_DOUBLE
        GENERATE_EMBEDDING GENERATE_INT GENERATE_TABLE GENERATE_TEXT IF KEY_DRIVERS SCORE SEARCH SIMILARITY
    '.split() | join('|') -%}
    {%- set call = '\\b(?:ML[.](?:%s)|AI[.](?:%s)) ?[(]|\\b(?:ML|AI)[.]\\w+ ?[(] ?MODEL \\w' % (ml, ai) -%}
    {#- In `INSERT ml.forecast (day)` and `project.ml.predict(x)` the name is the user's own. -#}
    {%- set own_name = '(?:\\b(?:INSERT|INTO|TABLE|VIEW|EXISTS|FUNCTION|PROCEDURE|CALL|REFERENCES) |[.])(?:ML|AI)[.]' -%}
    {%- set without_safe = slotbook.replace_matches(code, '\\bSAFE[.]', '') -%}
    array_sort(array_distinct(transform(
        {{ slotbook.all_matches(slotbook.replace_matches(without_safe, own_name, ' '), call) }},
        {{ slotbook.each('part') }} regexp_extract(part, '^[A-Z0-9_.]+', 0)
    )))
{%- endmacro %}


{% macro uses_unnamed_view(query, statistics) -%}
    array_size(filter(
        {{ statistics }}.materialized_view,
        {{ slotbook.each('used') }} used.chosen and not contains({{ query }}, used.table_reference.table_id)
    )) > 0
{%- endmacro %}

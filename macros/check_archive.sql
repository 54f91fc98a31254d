{% macro check_archive() %}
    {#- A glob passes over a file that is gone, and its records would vanish without a word. -#}
    {% set receipts = slotbook.store_path() ~ '/archive/receipts' %}
    {% if execute and flags.WHICH in ['run', 'build'] and slotbook.store_path() and slotbook.files_exist(receipts, '*.jsonl.gz') %}
        {% set sizes = {} %}
        {% for pattern in ['*/files.parquet', '*/*/*.parquet'] if slotbook.archive_holds(pattern) %}
            {% for path, size in run_query(slotbook.file_sizes(slotbook.batches_path(), pattern)) %}
                {% do sizes.update({path.rpartition('/batches/')[2]: size}) %}
            {% endfor %}
        {% endfor %}
        {% for path, parts, lost_files in run_query(slotbook.json_members(receipts, '*.jsonl.gz', ['parts', 'lost_files'])) %}
            {% set batch = path.rpartition('/')[2].partition('.')[0] %}
            {% set faults = fromjson(lost_files) %}
            {% for name, part in fromjson(parts).items() if sizes.get(batch ~ '/' ~ name) != part.size %}
                {% do faults.append(name) %}
            {% endfor %}
            {% if faults %}
                {% do exceptions.raise_compiler_error(
                    'Batch %d of the store is damaged. `slotbook verify` says how to mend it.' % (batch | int)
                ) %}
            {% endif %}
        {% endfor %}
    {% endif %}
{% endmacro %}

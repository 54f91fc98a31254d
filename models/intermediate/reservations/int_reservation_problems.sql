{{ config(materialized='table') }}

{% for staging in [
    'stg_reservation_api__resources', 'stg_exports__reservations', 'stg_exports__assignments',
    'stg_exports__commitments',
] %}
    select
        batch,
        file,
        position,
        problem
    from {{ ref(staging) }}
    where problem is not null
    {% if not loop.last %}union all{% endif %}
{% endfor %}

{% macro reservation_columns(view) %}
    {% set project = {'project_id': 'string', 'project_number': 'bigint'} %}
    {% set change = dict(project, change_timestamp='timestamp', action='string', user_email='string', ddl='string') %}
    {% set settings = {
        'reservation_name': 'string', 'ignore_idle_slots': 'boolean', 'slot_capacity': 'bigint',
        'autoscale': {'current_slots': 'bigint', 'max_slots': 'bigint'}, 'edition': 'string',
        'labels': [{'key': 'string', 'value': 'string'}], 'reservation_group_path': ['string'],
        'max_slots': 'bigint', 'scaling_mode': 'string',
    } %}
    {% set second = {
        'start_time': 'timestamp', 'autoscale_current_slots': 'bigint', 'autoscale_max_slots': 'bigint',
        'slots_assigned': 'bigint', 'slots_max_assigned': 'bigint', 'borrowed_slots': 'bigint', 'lent_slots': 'bigint',
    } %}
    {{ return({
        'timeline': dict(
            dict(project, **settings),
            period_start='timestamp', reservation_id='string', per_second_details=[second], slots_assigned='bigint',
            slots_max_assigned='bigint', period_autoscale_slot_seconds='bigint', is_creation_region='boolean',
        ),
        'reservations': dict(
            dict(change, **settings),
            target_job_concurrency='bigint', primary_location='string', secondary_location='string',
            original_primary_location='string',
        ),
        'assignments': dict(
            change,
            assignment_id='string', reservation_name='string', job_type='string', assignee_id='string',
            assignee_number='bigint', assignee_type='string', state='string', principal='string',
        ),
        'commitments': dict(
            change,
            capacity_commitment_id='string', commitment_plan='string', state='string', slot_count='bigint',
            commitment_start_time='timestamp', commitment_end_time='timestamp', renewal_plan='string',
            failure_status={'code': 'bigint', 'message': 'string'}, edition='string', is_flat_rate='boolean',
        ),
    }[view]) }}
{% endmacro %}

{{ config(alias='jobs_timeline_by_organization') }}

{{ slotbook.region_view(ref('jobs_timeline_by_organization'), 'us') }}

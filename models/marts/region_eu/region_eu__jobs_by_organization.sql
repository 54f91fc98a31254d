{{ config(alias='jobs_by_organization') }}

{{ slotbook.region_view(ref('jobs_by_organization'), 'eu') }}

{{ config(alias='jobs_by_folder') }}

{{ slotbook.region_view(ref('jobs_by_folder'), 'us') }}

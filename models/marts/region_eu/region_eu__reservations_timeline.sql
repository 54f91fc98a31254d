{{ config(alias='reservations_timeline') }}

{{ slotbook.region_view(ref('reservations_timeline'), 'eu') }}

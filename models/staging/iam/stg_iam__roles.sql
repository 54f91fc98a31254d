{%- set role = {
    'name': 'string', 'stage': 'string', 'deleted': 'boolean',
    'includedPermissions': 'json', 'included_permissions': 'json',
} -%}

with records as (
    select
        *,
        {{ slotbook.parse_json('record', {'resource': {'data': 'json'}}) }} as asset
    from {{ slotbook.archived('iam_roles') }} as archived
),

roles as (
    select
        *,
        {{ slotbook.parse_json('coalesce(asset.resource.data, record)', role) }} as definition
    from records
),

listed as (
    select
        *,
        coalesce(definition.includedpermissions, definition.included_permissions) as permissions_text
    from roles
)

select
    batch,
    file,
    position,
    definition.name as role,
    coalesce(valid_from, loaded_at) as observed_time,
    {{ slotbook.parse_json('permissions_text', ['string']) }} as permissions,
    -- Some clients give the stage as its number.
    coalesce(definition.deleted, false) or coalesce(definition.stage in ('DISABLED', '5'), false) as is_disabled,
    case
        when coalesce(definition.name, '') not like '%roles/_%'
            then 'its name is not like organizations/N/roles/R or projects/P/roles/R'
        when permissions_text is null
            then 'it does not list the permissions of the role. Use `gcloud iam roles describe`'
        {{ slotbook.wrong_type(
            'includedPermissions', 'permissions_text', slotbook.parse_json('permissions_text', ['string']), ['string']
        ) }}
    end as problem
from listed

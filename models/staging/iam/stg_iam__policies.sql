{%- set policy = {'bindings': 'json'} -%}
{%- set asset = {
    'name': 'string', 'resource': 'string', 'ancestors': ['string'], 'update_time': 'string', 'updateTime': 'string',
    'iam_policy': 'json', 'iamPolicy': 'json', 'policy': 'json',
} -%}
{%- set binding = {'role': 'string', 'members': ['string'], 'condition': {'expression': 'string'}} -%}

with assets as (
    select
        *,
        {{ slotbook.parse_json('record', asset) }} as asset
    from {{ slotbook.archived('iam_policies') }} as archived
),

-- An export, `gcloud asset list` and `gcloud asset search-all-iam-policies` each name the same things differently.
policies as (
    select
        *,
        coalesce(asset.name, asset.resource) as full_name,
        {{ slotbook.parse_json('coalesce(asset.iam_policy, asset.iamPolicy, asset.policy)', policy) }} as policy,
        coalesce(asset.update_time, asset.updatetime) as update_text
    from assets
),

typed as (
    select
        *,
        {{ slotbook.parse_json('policy.bindings', [binding]) }} as bindings
    from policies
)

select
    batch,
    file,
    position,
    nullif(
        regexp_extract(full_name, '^(//cloudresourcemanager[^/]*/)?((projects|folders|organizations)/[^/]+)$', 2), ''
    ) as resource,
    coalesce({{ slotbook.parse_timestamp('update_text') }}, valid_from, loaded_at) as observed_time,
    {{ slotbook.conformed('asset.ancestors', ['string']) }} as ancestors,
    bindings,
    case
        when full_name is null then 'it does not name the resource that the policy is set on'
        when policy is null then 'its policy is not a JSON object'
        {{ slotbook.wrong_type('bindings', 'policy.bindings', 'bindings', [binding]) }}
        when array_size(filter(
                bindings, {{ slotbook.each('binding') }} binding.role is null or binding.members is null
            )) > 0 then 'a binding lacks its role or its list of members'
    end as problem
from typed

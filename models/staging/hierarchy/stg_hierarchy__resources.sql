{%- set envelope = {
    'name': 'string', 'ancestors': ['string'], 'resource': {'data': 'json'},
    'ancestor': [{'resourceId': {'type': 'string', 'id': 'string'}}],
} -%}
{%- set resource = {
    'name': 'string', 'parent': 'json', 'state': 'string', 'lifecycleState': 'string',
    'projectId': 'string', 'project_id': 'string', 'projectNumber': 'string', 'project_number': 'string',
    'displayName': 'string', 'display_name': 'string',
} -%}

with records as (
    select
        *,
        {{ slotbook.parse_json('record', envelope) }} as envelope
    from {{ slotbook.archived('hierarchy_resources') }} as archived
),

-- An asset wraps the resource. Of an asset that is not a project or folder, only its ancestors matter.
unwrapped as (
    select
        *,
        {{ slotbook.parse_json("case
            when envelope.name like '//cloudresourcemanager%' then envelope.resource.data
            when coalesce(envelope.name, '') not like '//%' then record
        end", resource) }} as body
    from records
),

named as (
    select
        *,
        coalesce(
            body.projectid,
            body.project_id,
            nullif(regexp_extract(envelope.name, '^//[^/]+/projects/([a-z][^/]*)', 1), '')
        ) as project_id,
        coalesce(body.displayname, body.display_name) as display_name,
        {{ slotbook.parse_json('body.parent', {'type': 'string', 'id': 'string'}) }} as v1_parent
    from unwrapped
),

linked as (
    select
        *,
        coalesce('projects/' || project_id, body.name, '') as own_name,
        coalesce(
            lower(v1_parent.type) || 's/' || v1_parent.id,
            nullif(body.parent, ''),
            -- A whole resource with no parent has none. One cut down by --format may only have lost it.
            case when project_id is not null and coalesce(body.lifecyclestate, body.state) is not null then 'none' end
        ) as parent_name,
        case
            when array_size(envelope.ancestors) > 0 then envelope.ancestors
            when array_size(envelope.ancestor) > 0
                then transform(
                        envelope.ancestor,
                        {{ slotbook.each('step') }} coalesce(
                            lower(step.resourceId.type) || 's/' || step.resourceId.id, ''
                        )
                    )
        end as ancestry
    from named
),

chained as (
    select
        *,
        case
            when try_element_at(ancestry, -1) like 'projects/%'
                then concat(ancestry, {{ slotbook.array_of(["'none'"]) }})
            when ancestry is not null then ancestry
            when parent_name is not null then {{ slotbook.array_of(['own_name', 'parent_name']) }}
            else {{ slotbook.array_of(['own_name']) }}
        end as lineage
    from linked
),

identified as (
    select
        *,
        try_element_at(lineage, 1) as first_name,
        coalesce(
            body.projectnumber,
            body.project_number,
            nullif(regexp_extract(body.name, '^projects/([0-9]+)$', 1), ''),
            nullif(regexp_extract(try_element_at(lineage, 1), '^projects/([0-9]+)$', 1), '')
        ) as number_text,
        filter(
            lineage,
            {{ slotbook.each('link') }}
            not regexp_like(coalesce(link, ''), '^(projects/[^/ ]+|(folders|organizations)/[0-9]{1,18}|none)$')
        ) as malformed_names,
        filter(lineage, {{ slotbook.each('link') }} link like 'projects/%') as project_names
    from chained
)

select
    batch,
    file,
    position,
    valid_from,
    lineage,
    case
        when first_name like 'projects/%'
            then coalesce(project_id, nullif(regexp_extract(first_name, '^projects/([0-9]*[^0-9].*)$', 1), ''))
    end as project_id,
    {{ slotbook.parse_integer('number_text') }} as project_number,
    display_name,
    case
        when first_name = '' then 'it names no project, folder or organization, and has no ancestors'
        when array_size(malformed_names) > 0
            then
                'not a name like projects/ID, folders/NUMBER or organizations/NUMBER: '
                || left(coalesce(try_element_at(malformed_names, 1), 'null'), 60)
        when array_size(project_names) > case when first_name like 'projects/%' then 1 else 0 end
            then 'a project cannot be the parent of a project or folder'
        {{ slotbook.wrong_type('projectNumber', 'number_text', slotbook.parse_integer('number_text'), 'bigint') }}
    end as problem
from identified

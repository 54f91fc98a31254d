with bindings as (
    select
        *,
        lower(member) as member_name,
        lower({{ slotbook.current_principal() }}) as principal
    from {{ ref('int_iam_bindings') }}
    where problem is null and {{ slotbook.current_principal() }} is not null
),

views as (
    select
        view_name,
        scope,
        explode(split(permission, ' ')) as permission
    from {{ ref('information_schema_views') }}
),

needs as (
    select
        views.view_name,
        views.permission,
        lineages.*
    from views
    inner join {{ ref('int_scope_lineages') }} as lineages on views.scope = lineages.scope
    where exists (select 1 from bindings)
),

-- Each test is true, false, or NULL where the loaded files cannot tell.
tested as (
    select
        needs.view_name,
        needs.permission,
        bindings.role || ' on ' || bindings.resource || ' is granted to ' || bindings.member as grant_text,
        bindings.has_condition,
        case
            when bindings.member in ('allUsers', 'allAuthenticatedUsers') then true
            when bindings.member_name in (
                    bindings.principal,
                    'user:' || bindings.principal,
                    'serviceaccount:' || bindings.principal,
                    'group:' || bindings.principal,
                    'domain:' || split_part(bindings.principal, '@', 2)
                ) then true
            when split_part(bindings.member_name, ':', 1) not in ('group', 'principalset') then false
        end as is_member,
        case
            when custom.role is not null then array_contains(custom.permissions, needs.permission)
            when predefined.role is not null then true
            -- Google's tables do not cover the newer basic roles.
            when bindings.role like 'roles/%' and bindings.role not in ('roles/admin', 'roles/writer', 'roles/reader')
                then false
        end as has_permission,
        case
            when array_contains(needs.lineage, bindings.resource) then true
            when bindings.resource like 'folders/%' and needs.may_be_in_any_folder then null
            when bindings.resource like 'organizations/%' and needs.may_be_in_any_organization then null
            when regexp_extract(bindings.resource, '^projects/([0-9]+)$', 1) != '' and needs.may_be_any_project
                then null
            else false
        end as is_inherited
    from needs
    cross join bindings
    left join {{ ref('int_iam_roles') }} as custom on bindings.role = custom.role and custom.problem is null
    left join {{ ref('predefined_roles') }} as predefined
        on bindings.role = predefined.role and needs.permission = predefined.permission
    where bindings.member is not null
),

grants as (
    select
        view_name,
        permission,
        grant_text,
        case
            when is_member is null then 'and a policy does not say who belongs to it'
            when has_condition then 'under a condition that only Google can evaluate'
            when has_permission is null then 'and the definition of that role is not loaded'
            when is_inherited is null then 'and the loaded hierarchy does not say whether that applies here'
        end as doubt
    from tested
    where coalesce(is_member and has_permission and is_inherited, true)
),

decided as (
    select
        needs.view_name,
        needs.permission || ' on ' || needs.resource as need_text,
        min(grants.grant_text) filter (where grants.doubt is null) as certain_grant,
        min(grants.grant_text || ', ' || grants.doubt) as possible_grant
    from needs
    left join grants on needs.view_name = grants.view_name and needs.permission = grants.permission
    group by needs.view_name, needs.permission, needs.resource
),

explained as (
    select
        view_name,
        case
            when certain_grant is not null then 'allowed'
            when possible_grant is not null then 'unknown'
            else 'denied'
        end as decision,
        case
            when certain_grant is not null
                then {{ slotbook.current_principal() }} || ' has ' || need_text || ': ' || certain_grant || '.'
            when possible_grant is not null
                then
                    'Whether ' || {{ slotbook.current_principal() }} || ' has ' || need_text || ' cannot be known: '
                    || possible_grant || '.'
            else
                'Access Denied: no loaded policy gives ' || {{ slotbook.current_principal() }} || ' ' || need_text
                || ', which ' || view_name || ' needs.'
        end as message
    from decided
),

-- A view that needs several permissions goes by the worst answer.
worst as (
    select * from explained
    qualify rank() over (partition by view_name order by decision = 'allowed', decision = 'unknown') = 1
)

select
    view_name,
    decision,
    {{ slotbook.concat_in_order('message', 'message', ' ') }} as message
from worst
group by view_name, decision

select {{ slotbook.declared_columns({'query_info': 'query_info_without_details'}) }}
from {{ ref('int_current_jobs') }}
where is_in_organization

{{ config(meta={'retention_days': var('slotbook_retention_days')}) }}

{{ slotbook.scope_of_projects_with('jobs', slotbook.retention_days()) }}

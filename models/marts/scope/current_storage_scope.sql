{{ slotbook.scope_of_projects_with('storage', slotbook.usage_retention_days()) }}

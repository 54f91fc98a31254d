{{ slotbook.staged_change_export('assignment_exports', 'assignments', 'assignment_id') }}

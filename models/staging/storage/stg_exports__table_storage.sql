{{ slotbook.typed_storage_export('table_storage_exports', ['table_schema', 'table_name']) }}

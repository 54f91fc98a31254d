{{ slotbook.typed_storage_export('schemata_exports', ['schema_name']) }}

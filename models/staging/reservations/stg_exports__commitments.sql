{{ slotbook.staged_change_export('commitment_exports', 'commitments', 'capacity_commitment_id') }}

{{ slotbook.staged_change_export('reservation_exports', 'reservations', 'reservation_name') }}

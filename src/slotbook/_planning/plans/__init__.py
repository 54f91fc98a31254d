"""`slotbook plan`: which work may go where, how large each reservation must be, and how sure the saving is."""

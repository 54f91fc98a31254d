macros:
  - name: archived_bill
    description: >
      The archived rows of billing exports, each with its file's `columns`, whether the file is of a detailed export,
      and `shard_set`, which the shards of one export share and is NULL for any other file.
  - {name: bill_text, description: "A cell of the bill without spaces around it, or NULL if it stands for NULL."}
  - {name: bill_money, description: "A text as a decimal. NULL if it is no number, or is 10^15 or more."}
  - {name: shortest_float, description: The shortest text that reads as the same float.}
  - {name: bill_month, description: "An invoice month, written 202506 or 2025-06, as 2025-06. Else NULL."}
  - {name: bill_day, description: An ISO date as a date. Else NULL.}
  - {name: bill_currency, description: A currency's three letters in upper case. Else NULL.}
  - {name: bill_number, description: A text as a finite float. Else NULL.}
  - name: unreadable
    description: The branches of a CASE that say why a text gave no value, or that a required one is missing.
  - {name: bytes_per, description: The bytes in a unit of usage. NULL for a unit of anything else.}
  - {name: millis_per, description: The milliseconds in a unit of usage. NULL for a unit of anything else.}

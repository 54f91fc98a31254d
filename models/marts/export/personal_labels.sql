-- A label can tell people apart by a number or a nickname, which redaction cannot find. Only its key hints at that.
select
    label_key,
    job_count
from {{ ref('label_keys') }}
where regexp_like(label_key, '(^|[-_])(user(name|id)?|e?mail|author|person|employee|login)($|[-_])')

-- Fails where a baseline's fast list differs from macros/popularity/definitions.sql.
select
    model,
    case_key,
    rank
from {{ ref('int_recaudit__list_mismatches') }}

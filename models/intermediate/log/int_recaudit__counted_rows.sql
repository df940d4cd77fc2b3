-- The narrow copy that the minimum counts go over again and again; empty when they remove nothing.
select
    user_key,
    item_key
from {{ ref('int_recaudit__distinct_rows') }}
where {{ recaudit.has_minimum_counts() | lower }}

{{ config(post_hook="{{ recaudit.collect_too_rare(this, ref('int_recaudit__counted_rows')) }}") }}

-- The users and the items under the minimum counts, one to a row. The hook fills it.
select
    user_key,
    item_key
from {{ ref('int_recaudit__counted_rows') }}
where false

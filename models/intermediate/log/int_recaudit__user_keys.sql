with users as (
    select
        user_id,
        count(*) as input_rows,
        min(occurred_us) as first_us,
        max(occurred_us) as last_us
    from {{ ref('stg_recaudit__log') }}
    where dropped_by is null
    group by user_id
)

select
    id_number as user_key,
    user_id,
    input_rows,
    {{ recaudit.lies_between('first_us', 'last_us', 'users_from', 'users_until') }} as in_window
from ({{ recaudit.numbered_by_id('users', 'user_id') }}) as numbered

with users as (
    select * from {{ ref('int_recaudit__users') }}
),

log_size as (
    select
        count(*) as users,
        sum(interactions) as interactions
    from users
)

select
    users.user_id,
    users.interactions / log_size.interactions as row_share
from users
cross join log_size
where log_size.users >= 1000 and 20 * users.interactions > log_size.interactions
order by users.interactions desc, users.user_key asc
limit 1

{{ config(alias='activity_groups') }}

select
    activity_group,
    min(interactions) as min_rows,
    max(interactions) as max_rows,
    count(*) as users,
    round(avg(popular_share), 10) as popular_share,
    round(avg(chance_share), 10) as chance_share
from {{ ref('int_recaudit__user_activity') }}
group by activity_group
order by activity_group

{{ config(alias='activity_heatmap') }}

select
    activity_group,
    popular_share_tenth,
    count(*) as users
from {{ ref('int_recaudit__user_activity') }}
group by activity_group, popular_share_tenth
order by activity_group, popular_share_tenth

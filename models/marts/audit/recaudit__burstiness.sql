{{ config(alias='burstiness') }}

with activity as (
    select
        user_key,
        count(*) as active_days,
        sum(tied_interactions) as tied_interactions
    from {{ ref('int_recaudit__user_days') }}
    group by user_key
),

users as (
    select
        users.cohort as user_cohort,
        users.interactions,
        users.last_us - users.first_us < {{ recaudit.duration_to_us('5 days') }} as is_burst,
        activity.active_days,
        activity.tied_interactions
    from {{ ref('int_recaudit__users') }} as users
    inner join activity on users.user_key = activity.user_key
)

select
    coalesce(user_cohort, 'all') as cohort,
    count(*) as users,
    count(*) filter (where active_days = 1) / count(*) as single_day_share,
    count(*) filter (where active_days <= 5) / count(*) as five_active_days_share,
    count(*) filter (where is_burst) / count(*) as five_day_span_share,
    sum(tied_interactions) / sum(interactions) as tied_share,
    count(*) filter (where interactions >= 3) as three_row_users,
    count(*) filter (where interactions >= 3 and is_burst)
    / nullif(count(*) filter (where interactions >= 3), 0) as three_row_burst_share
from users
group by rollup (user_cohort)
order by cohort != 'all', cohort

{{ config(alias='daily_timeline') }}

-- Days without a row are left out, so that one absurd time can't add thousands of years.
with days as (
    select
        utc_day,
        cast(sum(interactions) as bigint) as interactions,
        count(*) as active_users
    from {{ ref('int_recaudit__user_days') }}
    group by utc_day
),

releases as (
    select
        {{ recaudit.utc_day_of('released_us') }} as utc_day,
        count(*) as items
    from {{ ref('int_recaudit__items') }}
    group by utc_day
),

departures as (
    select
        {{ recaudit.utc_day_of('last_us') }} as utc_day,
        count(*) as users
    from {{ ref('int_recaudit__users') }}
    group by utc_day
)

select
    date '1970-01-01' + days.utc_day as day,
    days.interactions,
    days.active_users,
    coalesce(releases.items, 0) as items_released,
    coalesce(departures.users, 0) as users_leaving
from days
left join releases on days.utc_day = releases.utc_day
left join departures on days.utc_day = departures.utc_day
order by days.utc_day

-- For `personal_pop`: the user's most repeated items, with the `decay_pop` score at the day's start that breaks ties.
with cases as (
    select * from {{ ref('int_recaudit__popularity_cases') }}
    where model_key = 4 and {{ (recaudit.runs_personal_pop() and not recaudit.setting('exclude_seen')) | lower }}
),

counted as {{ recaudit.inlined() }} (
    select * from {{ ref('int_recaudit__run_rows') }}
    where is_counted
),

favourites as (
    select
        cases.run_key,
        cases.model_key,
        cases.user_key,
        cases.as_of_us,
        cases.period_key,
        cases.day_key,
        counted.item_key,
        count(*) as own_count
    from counted
    inner join cases on counted.run_key = cases.run_key and counted.user_key = cases.user_key
    where counted.occurred_us < cases.as_of_us
    group by 1, 2, 3, 4, 5, 6, 7
    qualify rank() over (partition by cases.run_key, cases.user_key order by own_count desc) <= {{ recaudit.max_k() }}
),

days as (
    select distinct
        run_key,
        model_key,
        period_key,
        day_key,
        0 as floor_standing
    from favourites
),

candidates as (
    select bounds.*
    from {{ ref('int_recaudit__period_bounds') }} as bounds
    semi join favourites
        on
            bounds.run_key = favourites.run_key
            and bounds.model_key = favourites.model_key
            and bounds.period_key = favourites.period_key
            and bounds.item_key = favourites.item_key
),

day_bounds as (
    {{ recaudit.day_bounds('candidates', 'days', 'counted') }}
)

select
    favourites.run_key,
    favourites.model_key,
    favourites.user_key,
    favourites.as_of_us,
    favourites.item_key,
    favourites.own_count,
    coalesce(day_bounds.start_score, 0) as start_score,
    coalesce(day_bounds.low_score < day_bounds.high_score, false) as moves
from favourites
left join day_bounds
    on
        favourites.run_key = day_bounds.run_key
        and favourites.day_key = day_bounds.day_key
        and favourites.item_key = day_bounds.item_key

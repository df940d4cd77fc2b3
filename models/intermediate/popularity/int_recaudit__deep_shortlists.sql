-- The second pass, for the lists that the first didn't prove: they meet every item that can reach their floor.
{% call recaudit.storing(['candidates', 'unseen']) -%}
with cases as (
    select
        run_key,
        model_key,
        user_key,
        as_of_us,
        floor_standing,
        {{ recaudit.period_of('as_of_us') }} as period_key,
        {{ recaudit.day_of('as_of_us') }} as day_key
    from {{ ref('int_recaudit__shortlists') }}
    where not is_proven
),

days as (
    select
        run_key,
        model_key,
        period_key,
        day_key,
        min(floor_standing) as floor_standing
    from cases
    group by run_key, model_key, period_key, day_key
),

periods as (
    select
        run_key,
        model_key,
        period_key,
        min(floor_standing) as floor_standing
    from days
    group by run_key, model_key, period_key
),

candidates as (
    select
        bounds.*,
        {{ recaudit.standing('bounds.high_score', 'bounds.item_key') }} as high_standing
    from {{ ref('int_recaudit__period_bounds') }} as bounds
    inner join periods
        on bounds.run_key = periods.run_key and bounds.model_key = periods.model_key and bounds.period_key = periods.period_key
    where {{ recaudit.standing('bounds.high_score', 'bounds.item_key') }} >= periods.floor_standing
),

counted as (
    select * from {{ ref('int_recaudit__run_rows') }}
    where is_counted
),

day_bounds as (
    {{ recaudit.day_bounds('candidates', 'days', 'counted', 'candidates.high_standing >= asked.floor_standing') }}
),

met as (
    select
        cases.run_key,
        cases.model_key,
        cases.user_key,
        cases.as_of_us,
        day_bounds.item_key,
        day_bounds.start_score,
        day_bounds.low_score,
        day_bounds.high_score
    from day_bounds
    inner join cases
        on day_bounds.run_key = cases.run_key and day_bounds.model_key = cases.model_key and day_bounds.day_key = cases.day_key
    where {{ recaudit.standing('day_bounds.high_score', 'day_bounds.item_key') }} >= cases.floor_standing
),

unseen as (
    {{ recaudit.unseen('met', 'cases') }}
),

floors as (
    {{ recaudit.floors('unseen') }}
)

select
    unseen.run_key,
    unseen.model_key,
    unseen.user_key,
    unseen.as_of_us,
    unseen.item_key,
    unseen.start_score,
    unseen.low_score < unseen.high_score as moves
from unseen
inner join floors
    on unseen.run_key = floors.run_key and unseen.model_key = floors.model_key and unseen.user_key = floors.user_key
where {{ recaudit.standing('unseen.high_score', 'unseen.item_key') }} >= floors.floor_standing
{%- endcall %}

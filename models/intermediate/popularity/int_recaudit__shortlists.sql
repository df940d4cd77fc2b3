-- Each list meets the leaders of its day, and keeps those that could be among its best k. It is proven if no item
-- that it didn't meet could be. Lists first meet a few leaders; those not proven then meet many more.
-- A list that is still not proven leaves one row, with its floor and no item, for the deep pass.
{%- set k = recaudit.max_k() %}
{%- set margin = recaudit.setting('candidate_depth') * k %}

{% call recaudit.storing(['ceilings', 'leaders', 'first_round', 'unproven']) %}
with cases as (
    select * from {{ ref('int_recaudit__popularity_cases') }}
),

counted as (
    select * from {{ ref('int_recaudit__run_rows') }}
    where is_counted
),

days as (
    select
        run_key,
        model_key,
        period_key,
        day_key,
        -- Only a guess at the depth that the day's heaviest user needs: a wrong one costs time, never a result.
        {{ recaudit.divide_whole('max(hidden_items)', 2) }} + {{ k + 10 * margin }} as depth
    from cases
    group by run_key, model_key, period_key, day_key
),

-- The standing at that depth: items under it are left out, and it is the most that any of them can reach.
ceilings as (
    select
        days.run_key,
        days.model_key,
        days.period_key,
        days.day_key,
        coalesce({{ recaudit.standing('bounds.high_score', 'bounds.item_key') }}, 0) as floor_standing
    from days
    left join {{ ref('int_recaudit__period_bounds') }} as bounds
        on
            days.run_key = bounds.run_key
            and days.model_key = bounds.model_key
            and days.period_key = bounds.period_key
            and days.depth + 1 = bounds.period_rank
),

day_bounds as (
    {{ recaudit.day_bounds(ref('int_recaudit__period_bounds'), 'ceilings', 'counted') }}
),

leaders as (
    select
        *,
        cast(row_number() over (partition by run_key, model_key, day_key order by high_score desc, item_key) - 1 as int) as ahead
    from day_bounds
    where high_score > 0
),

first_round as (
    {{ recaudit.meet_leaders('cases', margin ~ ' + hidden_items / 4') }}
),

unproven as (
    select cases.*
    from cases
    semi join first_round
        on
            cases.run_key = first_round.run_key
            and cases.model_key = first_round.model_key
            and cases.user_key = first_round.user_key
            and not first_round.is_proven
),

second_round as (
    {{ recaudit.meet_leaders('unproven', (k + 3 * margin) ~ ' + hidden_items / 2') }}
)

select * from first_round
where is_proven
union all
select * from second_round
{% endcall %}

{{ config(materialized=recaudit.view()) }}

-- For `as_of_pop`, in each asked period: an item's count at its end.
-- A count never falls, so an item is dropped for good once enough others are out of its reach.
with counts as (
    select * from {{ ref('int_recaudit__period_counts') }}
),

asked as (
    select
        run_key,
        model_key,
        period_key,
        row_number() over (partition by run_key order by period_key) as asked_number,
        {{ recaudit.max_k() }} + max(max(hidden_items)) over (partition by run_key) as enough_items
    from {{ ref('int_recaudit__popularity_cases') }}
    where model_key = {{ recaudit.model_key('as_of_pop') }}
    group by run_key, model_key, period_key
),

-- Periods are numbered among the asked ones, so that empty centuries cost nothing.
calendar as (
    select
        run_key,
        period_key,
        count(max(asked_number)) over (partition by run_key order by period_key) as asked_through,
        count(max(asked_number)) over (partition by run_key order by period_key) - count(asked_number) as asked_before,
        max(max(asked_number)) over (partition by run_key) as asked_in_all,
        max(max(enough_items)) over (partition by run_key) as enough_items
    from (
        select distinct
            run_key,
            period_key,
            null as asked_number,
            null as enough_items
        from counts
        union all
        select
            run_key,
            period_key,
            asked_number,
            enough_items
        from asked
    ) as periods
    group by run_key, period_key
),

steps as (
    select
        counts.run_key,
        counts.item_key,
        counts.period_key,
        counts.interactions,
        calendar.asked_before,
        calendar.asked_through,
        calendar.enough_items,
        cast(sum(counts.interactions) over item_history as bigint) as total,
        coalesce(lead(calendar.asked_before) over item_history, calendar.asked_in_all) as holds_through
    from counts
    inner join calendar on counts.run_key = calendar.run_key and counts.period_key = calendar.period_key
    window item_history as (partition by counts.run_key, counts.item_key order by counts.period_key)
),

levelled as (
    select
        *,
        {{ recaudit.tier_of('total - interactions') }} as level_before,
        {{ recaudit.tier_of('total') }} as level_after
    from steps
),

arrivals as (
    select
        run_key,
        asked_through,
        enough_items,
        {{ recaudit.explode(recaudit.series('level_before + 1', 'level_after')) }} as level
    from levelled
    where level_before < level_after
),

-- The period by whose end enough items have reached each power of two.
filled_levels as (
    select
        run_key,
        level,
        asked_through
    from arrivals
    qualify row_number() over (partition by run_key, level order by asked_through) = enough_items
),

spans as (
    select
        levelled.*,
        least(levelled.holds_through, coalesce(filled_levels.asked_through, levelled.holds_through)) as needed_through
    from levelled
    left join filled_levels
        on levelled.run_key = filled_levels.run_key and levelled.level_after + 1 = filled_levels.level
),

spread as (
    select
        run_key,
        item_key,
        total,
        {{ recaudit.explode(recaudit.series('asked_before + 1', 'needed_through')) }} as asked_number
    from spans
    where asked_before < needed_through
)

select
    asked.run_key,
    asked.model_key,
    asked.period_key,
    spread.item_key,
    spread.total as high_score
from spread
inner join asked on spread.run_key = asked.run_key and spread.asked_number = asked.asked_number

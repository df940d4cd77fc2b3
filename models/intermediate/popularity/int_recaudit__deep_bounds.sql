-- For each batch of unproven lists: every item that can reach a floor, with bounds on its score throughout the batch.
{% call recaudit.storing(['batch_items']) %}
with batches as (
    select
        run_key,
        model_key,
        period_key,
        day_key,
        batch_us,
        max(as_of_us) as last_us,
        min(floor_standing) as floor_standing
    from {{ ref('int_recaudit__unproven_lists') }}
    group by run_key, model_key, period_key, day_key, batch_us
),

days as (
    select
        run_key,
        model_key,
        period_key,
        day_key,
        min(floor_standing) as floor_standing
    from batches
    group by run_key, model_key, period_key, day_key
),

counted as (
    select * from {{ ref('int_recaudit__run_rows') }}
    where is_counted
),

day_bounds as (
    {{ recaudit.day_bounds(ref('int_recaudit__period_bounds'), 'days', 'counted') }}
),

batch_items as (
    select
        day_bounds.*,
        batches.batch_us,
        batches.last_us
    from day_bounds
    inner join batches
        on
            day_bounds.run_key = batches.run_key
            and day_bounds.model_key = batches.model_key
            and day_bounds.day_key = batches.day_key
    where {{ recaudit.standing('day_bounds.high_score', 'day_bounds.item_key') }} >= batches.floor_standing
),

batch_ends as (
    select
        run_key,
        model_key,
        item_key,
        batch_us,
        start_score,
        {{ recaudit.explode('array_distinct(' ~ recaudit.array(['batch_us', 'last_us']) ~ ')') }} as as_of_us
    from batch_items
    where low_score < high_score
),

scores as (
    {{ recaudit.scores_at('batch_ends', ['batch_us', 'as_of_us', 'start_score']) }}
)

select
    run_key,
    model_key,
    batch_us,
    item_key,
    start_score,
    true as moves,
    max_by(score, as_of_us) - (max(risen) - min(risen)) as low_score,
    min_by(score, as_of_us) + (max(risen) - min(risen)) as high_score
from scores
group by run_key, model_key, batch_us, item_key, start_score
union all
select
    run_key,
    model_key,
    batch_us,
    item_key,
    start_score,
    false as moves,
    low_score,
    high_score
from batch_items
where low_score = high_score
{% endcall %}

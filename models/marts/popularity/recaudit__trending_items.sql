{{ config(alias='trending_items') }}

with log_end as (
    select max(last_us) as last_us from {{ ref('int_recaudit__users') }}
),

weights as (
    select weights.*
    from {{ ref('int_recaudit__popularity_weights') }} as weights
    semi join {{ ref('int_recaudit__popularity_models') }} as models on weights.model_key = models.model_key
),

-- Seen from just after the last row, so that every row counts.
counts as (
    select
        interactions.item_key,
        {{ recaudit.divide_whole('log_end.last_us - interactions.occurred_us', recaudit.period_us()) }} as periods_back,
        count(*) as interactions
    from {{ ref('int_recaudit__interactions') }} as interactions
    cross join log_end
    group by interactions.item_key, periods_back
),

scores as (
    select
        weights.model,
        counts.item_key,
        sum(counts.interactions * weights.weight_at_end) as whole_score,
        min(weights.weight_unit) as weight_unit
    from counts
    inner join weights on weights.is_cumulative or counts.periods_back = weights.periods_back
    where weights.weight_at_end > 0
    group by weights.model, counts.item_key
),

ranked as (
    select
        *,
        cast(row_number() over (partition by model order by whole_score desc, item_key asc) as int) as rank
    from scores
)

select
    ranked.model,
    ranked.rank,
    items.item_id,
    catalogue.title,
    ranked.whole_score / ranked.weight_unit as score,
    {{ recaudit.to_timestamp('log_end.last_us') }} as as_of
from ranked
inner join {{ ref('int_recaudit__items') }} as items on ranked.item_key = items.item_key
left join {{ ref('stg_recaudit__items') }} as catalogue on items.item_id = catalogue.item_id
cross join log_end
where ranked.rank <= {{ recaudit.max_k() }}
order by ranked.model, ranked.rank

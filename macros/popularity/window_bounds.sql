{# For the windowed baselines, in each asked period: bounds on an item's score throughout.
   counts: run_key, item_key, period_key, interactions.  asked: run_key, model_key, period_key. #}
{% macro window_bounds(counts, asked) -%}
    with weighed_periods as (
        select
            asked.run_key,
            asked.model_key,
            asked.period_key,
            asked.period_key - weights.periods_back as counted_period_key,
            weights.weight_at_start,
            weights.weight_at_end
        from {{ asked }} as asked
        inner join {{ ref('int_recaudit__popularity_weights') }} as weights on asked.model_key = weights.model_key
        where not weights.is_cumulative
    )

    select
        weighed.run_key,
        weighed.model_key,
        weighed.period_key,
        counts.item_key,
        cast(sum(counts.interactions * least(weighed.weight_at_start, weighed.weight_at_end)) as bigint) as low_score,
        cast(sum(counts.interactions * greatest(weighed.weight_at_start, weighed.weight_at_end)) as bigint) as high_score
    from {{ counts }} as counts
    inner join weighed_periods as weighed
        on counts.run_key = weighed.run_key and counts.period_key = weighed.counted_period_key
    where weighed.weight_at_start + weighed.weight_at_end > 0
    group by weighed.run_key, weighed.model_key, weighed.period_key, counts.item_key
{%- endmacro %}

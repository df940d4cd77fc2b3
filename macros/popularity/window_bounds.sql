{# For `recent_pop` and `decay_pop`, in each asked period: bounds on an item's score throughout.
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


{# A query: for `tuned_pop`, whose window has any length, the most that an item scores in each period that `lists` ask.
   Long periods are whole numbers of the usual one, so only short windows read the log. #}
{% macro window_ceilings(lists) -%}
    with asked as (
        select distinct run_key, model_key, period_key, period_us, window_us
        from {{ lists }}
        where {{ recaudit.is_baseline('model_key', 'tuned_pop') }}
    ),

    reaches as (
        select
            *,
            {{ recaudit.explode(recaudit.series(
                'period_key - ' ~ recaudit.divide_whole('window_us + period_us - 1', 'period_us'), 'period_key'
            )) }} as counted_key
        from asked
    ),

    extents as (
        select
            run_key,
            model_key,
            period_us,
            min(counted_key) * period_us as from_us,
            (max(counted_key) + 1) * period_us as until_us
        from reaches
        group by run_key, model_key, period_us
    ),

    counted as {{ recaudit.inlined() }} (
        select run_key, item_key, occurred_us, 1 as interactions, true as is_exact
        from {{ ref('int_recaudit__timed_rows') }}
        where occurred_us >= (select min(from_us) from extents where period_us < {{ recaudit.period_us() }})
        union all
        select run_key, item_key, period_key * {{ recaudit.period_us() }}, interactions, false as is_exact
        from {{ ref('int_recaudit__period_counts') }}
    ),

    placed as {{ recaudit.inlined() }} (
        select /*+ broadcast(extents) */
            counted.run_key,
            extents.model_key,
            {{ recaudit.time_bucket('counted.occurred_us', 'extents.period_us') }} as counted_key,
            counted.item_key,
            counted.interactions
        from counted
        inner join extents
            on
                counted.run_key = extents.run_key
                and counted.is_exact = (extents.period_us < {{ recaudit.period_us() }})
                and counted.occurred_us >= extents.from_us
                and counted.occurred_us < extents.until_us
    )

    select
        reaches.run_key,
        reaches.model_key,
        reaches.period_key,
        placed.item_key,
        cast(sum(placed.interactions) as bigint) as high_score
    from placed
    inner join reaches
        on placed.run_key = reaches.run_key and placed.model_key = reaches.model_key and placed.counted_key = reaches.counted_key
    group by reaches.run_key, reaches.model_key, reaches.period_key, placed.item_key
{%- endmacro %}


{# A query: `bounds`, ranked within each period. #}
{% macro ranked_bounds(bounds) -%}
    select *, {{ recaudit.tier_of('period_rank') }} as tier
    from (
        select
            *,
            cast(row_number() over (
                partition by run_key, model_key, period_key order by high_score desc, item_key asc
            ) as int) as period_rank
        from {{ bounds }}
    ) as ranked
{%- endmacro %}

{# A query: the most that each item scores anywhere in each period that `lists` ask, for all baselines but `most_pop`. #}
{% macro period_ceilings(lists) -%}
    {%- set period_us, decay_pop = recaudit.period_us(), recaudit.model_key('decay_pop') -%}
    with asked as (
        select distinct run_key, model_key, period_key, period_us, window_us
        from {{ lists }}
        where model_key <> {{ recaudit.model_key('most_pop') }}
    ),

    -- The periods whose rows can count in an asked one, each with its highest weight.
    reaches as (
        select run_key, model_key, period_key, period_us, 1 as weight, {{ recaudit.explode(recaudit.series(
            'period_key - ' ~ recaudit.divide_whole('window_us + period_us - 1', 'period_us'), 'period_key'
        )) }} as counted_key
        from asked
        where model_key <> {{ decay_pop }}
        union all
        select run_key, model_key, period_key, period_us, greatest(weight_at_start, weight_at_end), period_key - periods_back
        from asked
        cross join {{ ref('int_recaudit__decay_weights') }}
        where model_key = {{ decay_pop }}
    ),

    extents as (
        select run_key, period_us, min(counted_key) * period_us as from_us, (max(counted_key) + 1) * period_us as until_us
        from reaches
        group by run_key, period_us
    ),

    -- Long periods are whole numbers of the usual one, so only short ones read the log.
    counted as {{ recaudit.inlined() }} (
        select /*+ broadcast(extents) */ timed_rows.run_key, item_key, occurred_us, 1 as interactions, true as is_exact
        from {{ ref('int_recaudit__timed_rows') }} as timed_rows
        semi join extents
            on timed_rows.run_key = extents.run_key and occurred_us >= extents.from_us and extents.period_us < {{ period_us }}
        union all
        select run_key, item_key, period_key * {{ period_us }}, interactions, false as is_exact
        from {{ ref('int_recaudit__period_counts') }}
    ),

    placed as {{ recaudit.inlined() }} (
        select /*+ broadcast(extents) */
            counted.run_key,
            extents.period_us,
            {{ recaudit.time_bucket('counted.occurred_us', 'extents.period_us') }} as counted_key,
            counted.item_key,
            counted.interactions
        from counted
        inner join extents
            on
                counted.run_key = extents.run_key
                and counted.is_exact = (extents.period_us < {{ period_us }})
                and counted.occurred_us >= extents.from_us
                and counted.occurred_us < extents.until_us
    )

    select run_key, model_key, period_key, item_key, cast(sum(interactions * weight) as bigint) as high_score
    from placed
    inner join reaches using (run_key, period_us, counted_key)
    group by run_key, model_key, period_key, item_key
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

{# Exact scores: the score at the day's start, plus the rows that crossed an edge since. `risen` counts the rises alone.
   moments: run_key, model_key, item_key, as_of_us, start_score, and the `keys` that tell an item's moments apart. #}
{% macro scores_at(moments, keys) -%}
    with steps as (
        select
            model_key,
            periods_back,
            weight_at_end - weight_at_start as step
        from {{ ref('int_recaudit__popularity_weights') }}
        where weight_at_end != weight_at_start
    ),

    edges as (
        select
            moments.*,
            moments.as_of_us - steps.periods_back * cast({{ recaudit.period_us() }} as bigint) as edge_us,
            {{ recaudit.day_of('moments.as_of_us') }} - 30 * steps.periods_back as day_key,
            steps.step
        from {{ moments }} as moments
        inner join steps on moments.model_key = steps.model_key
    ),

    asked_days as (
        select distinct
            run_key,
            model_key,
            item_key,
            {{ recaudit.day_of('as_of_us') }} as day_key
        from {{ moments }}
    ),

    edge_days as (
        select distinct
            asked_days.run_key,
            asked_days.item_key,
            asked_days.day_key - 30 * steps.periods_back as day_key
        from asked_days
        inner join steps on asked_days.model_key = steps.model_key
    ),

    running_counts as (
        select
            counted.run_key,
            counted.item_key,
            edge_days.day_key,
            counted.occurred_us,
            count(*) over (
                partition by counted.run_key, counted.item_key, edge_days.day_key order by counted.occurred_us
            ) as rows_so_far
        from {{ ref('int_recaudit__run_rows') }} as counted
        inner join edge_days
            on
                counted.run_key = edge_days.run_key
                and counted.item_key = edge_days.item_key
                and {{ recaudit.day_of('counted.occurred_us') }} = edge_days.day_key
        where counted.is_counted
    ),

    counted_edges as (
        {{ recaudit.with_last_before(
            'edges', 'edge_us', 'running_counts', 'occurred_us', ['run_key', 'item_key', 'day_key'], 'rows_so_far'
        ) }}
    )

    select
        run_key,
        model_key,
        item_key,
        {{ keys | join(', ') }},
        min(start_score) + cast(sum(step * coalesce(rows_so_far, 0)) as bigint) as score,
        cast(sum(greatest(step, 0) * coalesce(rows_so_far, 0)) as bigint) as risen
    from counted_edges
    group by run_key, model_key, item_key, {{ keys | join(', ') }}
{%- endmacro %}

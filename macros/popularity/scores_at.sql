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

    edge_rows as (
        select
            counted.run_key,
            counted.item_key,
            edge_days.day_key,
            counted.occurred_us,
            row_number() over (
                partition by counted.run_key, counted.item_key, edge_days.day_key order by counted.occurred_us
            ) - 1 as place
        from {{ ref('int_recaudit__run_rows') }} as counted
        inner join edge_days
            on
                counted.run_key = edge_days.run_key
                and counted.item_key = edge_days.item_key
                and {{ recaudit.day_of('counted.occurred_us') }} = edge_days.day_key
        where counted.is_counted
    ),

    -- An item's times on one day are mostly one short array. A busy day has about √n arrays, so a count stays cheap.
    chunks as (
        select
            run_key,
            item_key,
            day_key,
            min(place) as rows_before,
            array_agg(occurred_us) as times_us,
            min(occurred_us) as first_us,
            lead(min(occurred_us), 1, {{ recaudit.never() }}) over (
                partition by run_key, item_key, day_key order by min(place)
            ) as next_us
        from edge_rows
        group by run_key, item_key, day_key, floor(sqrt(place / 32))
    ),

    counted_edges as (
        select
            edges.*,
            coalesce(chunks.rows_before + {{ recaudit.count_below('chunks.times_us', 'edges.edge_us') }}, 0) as crossed
        from edges
        left join chunks
            on
                edges.run_key = chunks.run_key
                and edges.item_key = chunks.item_key
                and edges.day_key = chunks.day_key
                and edges.edge_us > chunks.first_us
                and edges.edge_us <= chunks.next_us
    )

    select
        run_key,
        model_key,
        item_key,
        {{ keys | join(', ') }},
        min(start_score) + cast(sum(step * crossed) as bigint) as score,
        cast(sum(greatest(step, 0) * crossed) as bigint) as risen
    from counted_edges
    group by run_key, model_key, item_key, {{ keys | join(', ') }}
{%- endmacro %}

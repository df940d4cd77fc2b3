{# On each asked day, for every item whose bound over the period reaches the day's floor: its score at the day's start,
   and bounds on it throughout. The thirty days travel as columns, which is several times cheaper than a row for each.
     period_bounds  run_key, model_key, period_key, item_key, start_score, high_score
     asked          run_key, model_key, period_key, day_key, floor_standing
     rows           run_key, item_key, occurred_us #}
{% macro day_bounds(period_bounds, asked, rows) -%}
    {%- set days = range(1, 31) -%}
    with asked_periods as (
        select
            run_key,
            model_key,
            period_key,
            min(floor_standing) as floor_standing
        from {{ asked }}
        group by run_key, model_key, period_key
    ),

    candidate_edges as (
        select
            bounds.run_key,
            bounds.model_key,
            bounds.period_key,
            bounds.item_key,
            bounds.start_score,
            bounds.high_score,
            bounds.period_key - weights.periods_back as edge_period_key,
            weights.weight_at_end - weights.weight_at_start as step
        from {{ period_bounds }} as bounds
        inner join asked_periods
            on
                bounds.run_key = asked_periods.run_key
                and bounds.model_key = asked_periods.model_key
                and bounds.period_key = asked_periods.period_key
        inner join {{ ref('int_recaudit__popularity_weights') }} as weights on bounds.model_key = weights.model_key
        where
            {{ recaudit.standing('bounds.high_score', 'bounds.item_key') }} >= asked_periods.floor_standing
            and (weights.weight_at_end != weights.weight_at_start or weights.periods_back = 0)
    ),

    edge_periods as (
        select distinct
            run_key,
            item_key,
            edge_period_key
        from candidate_edges
    ),

    dated_rows as (
        select
            edge_periods.run_key,
            edge_periods.item_key,
            edge_periods.edge_period_key,
            {{ recaudit.day_of('counted.occurred_us') }} - 30 * edge_periods.edge_period_key as days_in
        from {{ rows }} as counted
        inner join edge_periods
            on
                counted.run_key = edge_periods.run_key
                and counted.item_key = edge_periods.item_key
                and {{ recaudit.period_of('counted.occurred_us') }} = edge_periods.edge_period_key
    ),

    running_counts as (
        select
            run_key,
            item_key,
            edge_period_key,
            {%- for day in days %}
            cast(count_if(days_in < {{ day }}) as int) as through_{{ day }}{{ ',' if not loop.last }}
            {%- endfor %}
        from dated_rows
        group by run_key, item_key, edge_period_key
    ),

    -- Since the period began, at the start of each day and at the end of the last: the score's change, and its rises alone.
    movements as (
        select
            edges.run_key,
            edges.model_key,
            edges.period_key,
            edges.item_key,
            min(edges.start_score) as period_score,
            {{ recaudit.standing('min(edges.high_score)', 'edges.item_key') }} as period_standing,
            {%- for name, step in [('changed', 'edges.step'), ('risen', 'greatest(edges.step, 0)')] %}
                {%- set sums = ['cast(0 as bigint)'] %}
                {%- for day in days %}
                    {%- do sums.append('cast(sum(' ~ step ~ ' * counts.through_' ~ day ~ ') as bigint)') %}
                {%- endfor %}
            {{ recaudit.array(sums) }} as {{ name }}{{ ',' if not loop.last }}
            {%- endfor %}
        from candidate_edges as edges
        left join running_counts as counts
            on
                edges.run_key = counts.run_key
                and edges.item_key = counts.item_key
                and edges.edge_period_key = counts.edge_period_key
        -- The first edge keeps a candidate none of whose edges has a row.
        where counts.run_key is not null or edges.edge_period_key = edges.period_key
        group by edges.run_key, edges.model_key, edges.period_key, edges.item_key
    ),

    day_movements as (
        select
            movements.run_key,
            movements.model_key,
            asked.day_key,
            movements.item_key,
            {%- for name in ['changed', 'risen'] %}
                {%- for moment, offset in [('start', 1), ('end', 2)] %}
            coalesce({{ recaudit.element('movements.' ~ name, 'asked.day_key - 30 * asked.period_key + ' ~ offset) }}, 0)
                as {{ name }}_by_{{ moment }},
                {%- endfor %}
            {%- endfor %}
            movements.period_score
        from movements
        inner join {{ asked }} as asked
            on
                movements.run_key = asked.run_key
                and movements.model_key = asked.model_key
                and movements.period_key = asked.period_key
        where movements.period_standing >= asked.floor_standing
    )

    select
        run_key,
        model_key,
        day_key,
        item_key,
        period_score + changed_by_start as start_score,
        period_score + changed_by_end - (risen_by_end - risen_by_start) as low_score,
        period_score + changed_by_start + (risen_by_end - risen_by_start) as high_score
    from day_movements
{%- endmacro %}

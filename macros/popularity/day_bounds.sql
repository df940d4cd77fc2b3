{# For each candidate, on each asked day of its period: its score at the day's start, and bounds on it throughout.
   candidates: run_key, model_key, period_key, item_key, start_score.
   asked: run_key, model_key, period_key, day_key.  rows: run_key, item_key, occurred_us.
   wanted: a condition on `candidates` and `asked` that picks the pairs to return.
   The thirty days travel as columns, which is several times cheaper than a row for each. #}
{% macro day_bounds(candidates, asked, rows, wanted='true') -%}
    {%- set days = range(1, 31) -%}
    with candidate_edges as (
        select
            candidates.run_key,
            candidates.model_key,
            candidates.period_key,
            candidates.item_key,
            candidates.period_key - weights.periods_back as edge_period_key,
            weights.weight_at_end - weights.weight_at_start as step
        from {{ candidates }} as candidates
        inner join {{ ref('int_recaudit__popularity_weights') }} as weights on candidates.model_key = weights.model_key
        where weights.weight_at_end != weights.weight_at_start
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
            {%- for name, step in [('changed', 'edges.step'), ('risen', 'greatest(edges.step, 0)')] %}
                {%- set sums = ['cast(0 as bigint)'] %}
                {%- for day in days %}
                    {%- do sums.append('cast(sum(' ~ step ~ ' * counts.through_' ~ day ~ ') as bigint)') %}
                {%- endfor %}
            {{ recaudit.array(sums) }} as {{ name }}{{ ',' if not loop.last }}
            {%- endfor %}
        from candidate_edges as edges
        inner join running_counts as counts
            on
                edges.run_key = counts.run_key
                and edges.item_key = counts.item_key
                and edges.edge_period_key = counts.edge_period_key
        group by edges.run_key, edges.model_key, edges.period_key, edges.item_key
    ),

    day_movements as (
        select
            candidates.run_key,
            candidates.model_key,
            asked.day_key,
            candidates.item_key,
            {%- for name in ['changed', 'risen'] %}
                {%- for moment, offset in [('start', 1), ('end', 2)] %}
            coalesce({{ recaudit.element('movements.' ~ name, 'asked.day_key - 30 * asked.period_key + ' ~ offset) }}, 0)
                as {{ name }}_by_{{ moment }},
                {%- endfor %}
            {%- endfor %}
            candidates.start_score as period_score
        from {{ candidates }} as candidates
        left join movements
            on
                candidates.run_key = movements.run_key
                and candidates.model_key = movements.model_key
                and candidates.period_key = movements.period_key
                and candidates.item_key = movements.item_key
        inner join {{ asked }} as asked
            on
                candidates.run_key = asked.run_key
                and candidates.model_key = asked.model_key
                and candidates.period_key = asked.period_key
        where {{ wanted }}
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

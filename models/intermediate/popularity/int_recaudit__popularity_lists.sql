-- Exact scores for the shortlisted items: the score at the day's start, and the rows that crossed an edge since.
with contenders as {{ recaudit.inlined() }} (
    select run_key, model_key, user_key, as_of_us, item_key, start_score, moves, 0 as own_count
    from {{ ref('int_recaudit__shortlists') }}
    where is_proven
    union all
    select run_key, model_key, user_key, as_of_us, item_key, start_score, moves, 0 as own_count
    from {{ ref('int_recaudit__deep_shortlists') }}
    union all
    select run_key, model_key, user_key, as_of_us, item_key, start_score, moves, own_count
    from {{ ref('int_recaudit__personal_shortlists') }}
),

edges as (
    select
        contenders.*,
        contenders.as_of_us - weights.periods_back * cast({{ recaudit.period_us() }} as bigint) as edge_us,
        {{ recaudit.day_of('contenders.as_of_us') }} - 30 * weights.periods_back as day_key,
        weights.weight_at_end - weights.weight_at_start as step
    from contenders
    inner join {{ ref('int_recaudit__popularity_weights') }} as weights on contenders.model_key = weights.model_key
    where contenders.moves and weights.weight_at_end != weights.weight_at_start
),

contender_days as (
    select distinct
        run_key,
        model_key,
        item_key,
        {{ recaudit.day_of('as_of_us') }} as day_key
    from contenders
    where moves
),

edge_days as (
    select distinct
        contender_days.run_key,
        contender_days.item_key,
        contender_days.day_key - 30 * weights.periods_back as day_key
    from contender_days
    inner join {{ ref('int_recaudit__popularity_weights') }} as weights on contender_days.model_key = weights.model_key
    where weights.weight_at_end != weights.weight_at_start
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
),

scored as (
    select
        run_key,
        model_key,
        user_key,
        item_key,
        own_count,
        min(start_score) + cast(sum(step * coalesce(rows_so_far, 0)) as bigint) as score
    from counted_edges
    group by run_key, model_key, user_key, item_key, own_count
    union all
    select
        run_key,
        model_key,
        user_key,
        item_key,
        own_count,
        start_score as score
    from contenders
    where not moves
),

entries as (
    select * from scored
    where own_count = 0 and score > 0
    {% if recaudit.runs_personal_pop() -%}
        union all
        select run_key, 5 as model_key, user_key, item_key, max(own_count) as own_count, max(score) as score
        from scored
        where model_key = 4 and (own_count > 0 or score > 0)
        group by run_key, user_key, item_key
    {%- endif %}
),

ranked as (
    select
        run_key,
        model_key,
        user_key,
        item_key,
        cast(row_number() over (
            partition by run_key, model_key, user_key order by own_count desc, score desc, item_key
        ) as int) as rank
    from entries
)

select
    ranked.run_key,
    models.model,
    ranked.user_key,
    ranked.rank,
    ranked.item_key
from ranked
inner join {{ ref('int_recaudit__popularity_models') }} as models on ranked.model_key = models.model_key
where ranked.rank <= {{ recaudit.max_k() }}

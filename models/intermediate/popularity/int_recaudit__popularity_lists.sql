-- Exact scores for the shortlisted items: the score at the day's start, and the rows that crossed an edge since.
with contenders as (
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

moments as (
    select distinct
        run_key,
        model_key,
        item_key,
        as_of_us
    from contenders
    where moves
),

edges as (
    select
        moments.run_key,
        moments.item_key,
        moments.as_of_us - weights.periods_back * cast({{ recaudit.period_us() }} as bigint) as at_us,
        moments.model_key,
        moments.as_of_us,
        weights.weight_at_end - weights.weight_at_start as step
    from moments
    inner join {{ ref('int_recaudit__popularity_weights') }} as weights on moments.model_key = weights.model_key
    where weights.weight_at_end != weights.weight_at_start
),

rows_near_edges as (
    select
        counted.run_key,
        counted.item_key,
        counted.occurred_us as at_us
    from {{ ref('int_recaudit__run_rows') }} as counted
    semi join edges
        on
            counted.run_key = edges.run_key
            and counted.item_key = edges.item_key
            and {{ recaudit.day_of('counted.occurred_us') }} = {{ recaudit.day_of('edges.at_us') }}
    where counted.is_counted
),

timeline as (
    select *, 0 as is_row from edges
    union all
    select *, null, null, null, 1 as is_row from rows_near_edges
),

crossed as (
    select
        *,
        sum(is_row) over (
            partition by run_key, item_key, {{ recaudit.day_of('at_us') }} order by at_us, is_row rows unbounded preceding
        ) as rows_before
    from timeline
),

changes as (
    select
        run_key,
        model_key,
        item_key,
        as_of_us,
        cast(sum(step * cast(rows_before as bigint)) as bigint) as score_change
    from crossed
    where is_row = 0 and rows_before > 0
    group by run_key, model_key, item_key, as_of_us
),

scored as (
    select
        contenders.run_key,
        contenders.model_key,
        contenders.user_key,
        contenders.item_key,
        contenders.own_count,
        contenders.start_score + coalesce(changes.score_change, 0) as score
    from contenders
    left join changes
        on
            contenders.run_key = changes.run_key
            and contenders.model_key = changes.model_key
            and contenders.item_key = changes.item_key
            and contenders.as_of_us = changes.as_of_us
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

-- The shortlisted items, scored exactly and ranked. An item whose score can't move that day needs no more counting.
with contenders as {{ recaudit.inlined() }} (
    select
        run_key,
        model_key,
        user_key,
        as_of_us,
        item_key,
        start_score,
        moves,
        0 as own_count
    from {{ ref('int_recaudit__shortlists') }}
    where is_proven
    union all
    select
        run_key,
        model_key,
        user_key,
        as_of_us,
        item_key,
        start_score,
        moves,
        0 as own_count
    from {{ ref('int_recaudit__deep_shortlists') }}
    union all
    select
        run_key,
        model_key,
        user_key,
        as_of_us,
        item_key,
        start_score,
        moves,
        own_count
    from {{ ref('int_recaudit__personal_shortlists') }}
),

moving as {{ recaudit.inlined() }} (
    select * from contenders
    where moves
),

moved as (
    {{ recaudit.scores_at('moving', ['user_key', 'own_count']) }}
),

scored as (
    select
        run_key,
        model_key,
        user_key,
        item_key,
        own_count,
        score
    from moved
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
            partition by run_key, model_key, user_key order by own_count desc, score desc, item_key asc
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

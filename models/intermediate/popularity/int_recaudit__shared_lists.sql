-- The lists of the four baselines that share their counts. The steps are one model because DuckDB builds the
-- timelines faster than it stores them.
{%- set best = recaudit.head('contenders', recaudit.max_k()) %}
{%- set best_scoring = recaudit.those(best, 'contender', 'contender.minus_score < 0') %}
{%- set carried = ['user_key', 'round', 'as_of_us'] %}
{%- set time_aware = recaudit.time_aware_baselines() %}

{% call recaudit.storing(['timelines', 'first_round', 'second_round']) %}
with timelines as (
    {{ recaudit.timelines(ref('int_recaudit__timed_rows')) }}
),

first_round as (
    {{ recaudit.shortlists(ref('int_recaudit__popularity_cutoffs'), 'timelines') }}
),

-- These meet every item that can reach their floor, which proves them.
unproven as (
    select
        cases.*,
        first_round.floor_standing,
        first_round.floor_standing as cutoff_standing
    from {{ ref('int_recaudit__popularity_cases') }} as cases
    inner join first_round
        on
            cases.run_key = first_round.run_key
            and cases.model_key = first_round.model_key
            and cases.user_key = first_round.user_key
    where not first_round.is_proven
),

second_round as (
    {{ recaudit.shortlists('unproven', 'timelines') }}
),

shortlists as {{ recaudit.inlined() }} (
    select
        *,
        1 as round
    from first_round
    where is_proven
    union all
    select
        *,
        2 as round
    from second_round
),

exploded as {{ recaudit.inlined() }} (
    select
        run_key,
        model_key,
        user_key,
        as_of_us,
        round,
        {{ recaudit.explode('contenders') }} as contender
    from shortlists
    where not is_in_order
),

contenders as {{ recaudit.inlined() }} (
    select
        run_key,
        model_key,
        user_key,
        as_of_us,
        round,
        contender.item_key,
        contender.fixed_score
    from exploded
),

moving as {{ recaudit.inlined() }} (
    select * from contenders
    where fixed_score is null
),

{% if time_aware %}
    moved as (
        {{ recaudit.score_bounds(time_aware, 'timelines', 'moving', carried, 'as_of_us', 'as_of_us') }}
    ),
{% endif %}

scored as (
    select
        run_key,
        model_key,
        user_key,
        round,
        item_key,
        fixed_score as score
    from contenders
    where fixed_score is not null
    {% if time_aware %}
        union all
        select
            run_key,
            model_key,
            user_key,
            round,
            item_key,
            high_score as score
        from moved
    {% endif %}
),

ranked as (
    select
        run_key,
        model_key,
        user_key,
        round,
        array_sort(array_agg({{ recaudit.record({'minus_score': '-score', 'item_key': 'item_key'}) }})) as contenders
    from scored
    group by run_key, model_key, user_key, round
)

select
    run_key,
    model_key,
    user_key,
    round,
    {{ recaudit.size('contenders') }} as contenders,
    {{ recaudit.each(best_scoring, 'contender', 'contender.item_key') }} as item_keys
from ranked
union all
select
    run_key,
    model_key,
    user_key,
    round,
    {{ recaudit.size('contenders') }} as contenders,
    {{ recaudit.each(best, 'contender', 'contender.item_key') }} as item_keys
from shortlists
where is_in_order
{% endcall %}

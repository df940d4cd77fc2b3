{# A whole model: the items of each of `lists` in order, from `period_bounds`. `models` are the live baselines among them.
   The steps are one model because DuckDB builds the timelines faster than it stores them. #}
{% macro exact_lists(lists, period_bounds, models) %}
{%- set k = recaudit.max_k() %}
{%- set margin = recaudit.setting('candidate_depth') * k %}
{%- set best = recaudit.head('contenders', k) %}
{%- set best_scoring = recaudit.those(best, 'contender', 'contender.minus_score < 0') %}
{%- set carried = ['case_key', 'round', 'as_of_us'] %}

{% call recaudit.storing(['timelines', 'first_round', 'second_round']) %}
with timed_rows as {{ recaudit.inlined() }} (
    select * from {{ ref('int_recaudit__timed_rows') }}
    where exists (select 1 from {{ lists }})
),

timelines as (
    {{ recaudit.timelines('timed_rows') }}
),

-- A guess at how far down the period's ranking a list reaches: a wrong one costs time, never a result.
-- A windowed score is about half of its bound over a period, so those lists reach further.
-- A vast history waits for the second round, where it shares no heat with ordinary ones.
guessed as {{ recaudit.inlined() }} (
    select
        *,
        {{ k }} + {{ recaudit.divide_whole('least(hidden_items, 4000)', 4) }} + {{ margin }} * case
            when model_key in ({{ recaudit.model_key('most_pop') }}, {{ recaudit.model_key('as_of_pop') }}) then 2 else 9
        end as depth
    from {{ lists }}
),

cut_off as {{ recaudit.inlined() }} (
    select
        guessed.*,
        1e0 as floor_standing,
        coalesce({{ recaudit.standing('bounds.high_score', 'bounds.item_key') }}, 1) as cutoff_standing
    from guessed
    left join {{ period_bounds }} as bounds
        on
            guessed.run_key = bounds.run_key
            and guessed.model_key = bounds.model_key
            and guessed.period_key = bounds.period_key
            and guessed.depth = bounds.period_rank
),

first_round as (
    {{ recaudit.shortlists('cut_off', lists, period_bounds, models) }}
),

-- These meet every item that can reach their floor, which proves them.
unproven as (
    select
        cases.*,
        first_round.floor_standing,
        first_round.floor_standing as cutoff_standing
    from {{ lists }} as cases
    inner join first_round
        on
            cases.run_key = first_round.run_key
            and cases.model_key = first_round.model_key
            and cases.case_key = first_round.case_key
    where not first_round.is_proven
),

second_round as (
    {{ recaudit.shortlists('unproven', lists, period_bounds, models) }}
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
        case_key,
        as_of_us,
        window_us,
        round,
        {{ recaudit.explode('contenders') }} as contender
    from shortlists
    where not is_in_order
),

contenders as {{ recaudit.inlined() }} (
    select
        run_key,
        model_key,
        case_key,
        as_of_us,
        window_us,
        round,
        contender.item_key,
        contender.fixed_score
    from exploded
),

moving as {{ recaudit.inlined() }} (
    select * from contenders
    where fixed_score is null
),

{% if models %}
    moved as (
        {{ recaudit.score_bounds(models, 'timelines', 'moving', carried, 'as_of_us', 'as_of_us') }}
    ),
{% endif %}

scored as (
    select
        run_key,
        model_key,
        case_key,
        round,
        item_key,
        fixed_score as score
    from contenders
    where fixed_score is not null
    {% if models %}
        union all
        select
            run_key,
            model_key,
            case_key,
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
        case_key,
        round,
        array_sort(array_agg({{ recaudit.record({'minus_score': '-score', 'item_key': 'item_key'}) }})) as contenders
    from scored
    group by run_key, model_key, case_key, round
)

select
    run_key,
    model_key,
    case_key,
    round,
    {{ recaudit.size('contenders') }} as contenders,
    {{ recaudit.each(best_scoring, 'contender', 'contender.item_key') }} as item_keys
from ranked
union all
select
    run_key,
    model_key,
    case_key,
    round,
    {{ recaudit.size('contenders') }} as contenders,
    {{ recaudit.each(best, 'contender', 'contender.item_key') }} as item_keys
from shortlists
where is_in_order
{% endcall %}
{% endmacro %}

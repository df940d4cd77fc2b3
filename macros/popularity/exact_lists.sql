{# A whole model: the items of each of `lists` in order, from `period_bounds`.
   The steps are one model because DuckDB builds the timelines faster than it stores them. #}
{% macro exact_lists(lists, period_bounds) %}
{%- set forms = recaudit.forms_of(lists) %}
{%- set k = recaudit.max_k() %}
{%- set best = recaudit.those(recaudit.head('contenders', k), 'contender', 'contender.minus_score < 0') %}
{%- set margin = recaudit.setting('candidate_depth') * k %}

{% call recaudit.storing(['timelines', 'first_round', 'second_round']) %}
with timed_rows as {{ recaudit.inlined() }} (
    select * from {{ ref('int_recaudit__timed_rows') }}
    where {{ (forms != []) | lower }}
),

timelines as (
    {{ recaudit.timelines('timed_rows') }}
),

-- `period_rank` and `reach` guess how far a list goes down its period's ranking and its heat's leaders.
-- A wrong guess costs time, never a result.
-- A vast history waits for the second round, where it shares no heat with ordinary ones.
guessed as {{ recaudit.inlined() }} (
    select *, {{ k + 9 * margin }} + {{ recaudit.divide_whole('least(hidden_items, 4000)', 3) }} as period_rank
    from {{ lists }}
),

cut_off as {{ recaudit.inlined() }} (
    select
        guessed.*,
        coalesce({{ recaudit.standing('bounds.high_score', 'bounds.item_key') }}, 1) as cutoff,
        {{ k + 3 * margin }} + {{ recaudit.divide_whole('hidden_items', 2) }} as reach,
        1 as known_floor
    from guessed
    left join {{ period_bounds }} as bounds using (run_key, model_key, period_key, period_rank)
),

first_round as (
    {{ recaudit.shortlists('cut_off', lists, period_bounds, forms) }}
),

-- These look at every item that can reach their floor, which proves them.
unproven as (
    select asked.*, known_floor as cutoff, {{ 2 ** 31 - 2 }} as reach, known_floor
    from {{ lists }} as asked
    inner join first_round using (run_key, model_key, case_key)
    where not is_proven
),

second_round as (
    {{ recaudit.shortlists('unproven', lists, period_bounds, forms) }}
),

shortlists as {{ recaudit.inlined() }} (
    select *, 1 as round from first_round where is_proven
    union all
    select *, 2 as round from second_round
),

contenders as {{ recaudit.inlined() }} (
    select run_key, model_key, case_key, as_of_us, window_us, round, {{ recaudit.explode('contenders') }} as item_key
    from shortlists
    where not is_in_order
),

scored as (
    {{ recaudit.score_bounds(forms, 'timelines', 'contenders', ['case_key', 'round', 'as_of_us'], 'as_of_us', 'as_of_us') }}
),

ranked as (
    select
        run_key,
        model_key,
        case_key,
        round,
        array_sort(array_agg({{ recaudit.record({'minus_score': '-high_score', 'item_key': 'item_key'}) }})) as contenders
    from scored
    group by run_key, model_key, case_key, round
)

select
    run_key,
    model_key,
    case_key,
    round,
    {{ recaudit.size('contenders') }} as contenders,
    {{ recaudit.each(best, 'contender', 'contender.item_key') }} as item_keys
from ranked
union all
select run_key, model_key, case_key, round, {{ recaudit.size('contenders') }}, contenders
from shortlists
where is_in_order
{% endcall %}
{% endmacro %}

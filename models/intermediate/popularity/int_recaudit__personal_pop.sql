-- The user's most repeated items, with ties and the rest of the list by `decay_pop`.
{%- set decay_pop = recaudit.model_key('decay_pop') %}
{%- set is_asked = recaudit.asks_for('personal_pop') %}
{%- set has_favourites = is_asked and not recaudit.setting('exclude_seen') %}

-- depends_on: {{ ref('int_recaudit__items') }}
{% call recaudit.storing(['favourites']) %}
with cases as (
    select
        cases.*,
        runs.split
    from {{ ref('int_recaudit__cases') }} as cases
    inner join {{ ref('int_recaudit__runs') }} as runs on cases.run_key = runs.run_key
    where runs.models = 'all' and {{ has_favourites | lower }}
),

favourites as (
    select
        cases.run_key,
        {{ decay_pop }} as model_key,
        cases.case_key,
        cases.as_of_us,
        cast({{ recaudit.period_us() }} as bigint) as window_us,
        history.item_key,
        count(*) as own_count
    from {{ ref('int_recaudit__run_rows') }} as history
    inner join cases on history.run_key = cases.run_key and history.user_key = cases.user_key
    where
        history.is_counted
        and history.user_position <= cases.history_end
        and (cases.split = 'backtest' or history.occurred_us < cases.as_of_us)
    group by cases.run_key, cases.case_key, cases.as_of_us, history.item_key
    qualify rank() over (partition by cases.run_key, cases.case_key order by own_count desc) <= {{ recaudit.max_k() }}
),

favourites_rows as (
    select timed_rows.*
    from {{ ref('int_recaudit__timed_rows') }} as timed_rows
    semi join favourites on timed_rows.run_key = favourites.run_key and timed_rows.item_key = favourites.item_key
),

timelines as (
    {{ recaudit.timelines('favourites_rows') }}
),

scored as (
    {{ recaudit.score_bounds(
        ['decay'] if has_favourites else [],
        'timelines', 'favourites', ['case_key', 'own_count', 'as_of_us'], 'as_of_us', 'as_of_us'
    ) }}
),

entries as (
    select
        run_key,
        case_key,
        item_key,
        own_count,
        high_score as tie_break
    from scored
    union all
    select
        run_key,
        case_key,
        item_key,
        0 as own_count,
        -rank as tie_break
    from {{ ref('int_recaudit__shared_entries') }}
    where model_key = {{ decay_pop }} and {{ is_asked | lower }}
)

select
    run_key,
    case_key,
    cast(row_number() over (
        partition by run_key, case_key order by max(own_count) desc, max(tie_break) desc, item_key asc
    ) as int) as rank,
    item_key
from entries
group by run_key, case_key, item_key
qualify rank <= {{ recaudit.max_k() }}
{% endcall %}

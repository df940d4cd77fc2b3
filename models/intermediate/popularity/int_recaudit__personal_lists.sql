-- `personal_pop`: the user's most repeated items, with ties and the rest of the list by `decay_pop`.
{%- set decay_pop = recaudit.baseline_key('decay_pop') %}
{%- set runs = recaudit.runs_personal_pop() | lower %}

{% call recaudit.storing(['favourites']) %}
with counted as {{ recaudit.inlined() }} (
    select * from {{ ref('int_recaudit__run_rows') }}
    where is_counted and {{ runs }} and not {{ recaudit.setting('exclude_seen') | lower }}
),

favourites as (
    select
        cases.run_key,
        cases.model_key,
        cases.user_key,
        cases.as_of_us,
        counted.item_key,
        count(*) as own_count
    from counted
    inner join {{ ref('int_recaudit__popularity_cases') }} as cases
        on counted.run_key = cases.run_key and counted.user_key = cases.user_key
    where cases.model_key = {{ decay_pop }} and counted.occurred_us < cases.as_of_us
    group by 1, 2, 3, 4, 5
    qualify rank() over (partition by cases.run_key, cases.user_key order by own_count desc) <= {{ recaudit.max_k() }}
),

favourites_rows as (
    select counted.*
    from counted
    semi join favourites on counted.run_key = favourites.run_key and counted.item_key = favourites.item_key
),

timelines as (
    {{ recaudit.timelines('favourites_rows') }}
),

scored as (
    {{ recaudit.score_bounds(
        ['decay_pop'], 'timelines', 'favourites', ['user_key', 'own_count', 'as_of_us'], 'as_of_us', 'as_of_us'
    ) }}
),

entries as (
    select
        run_key,
        user_key,
        item_key,
        own_count,
        high_score as tie_break
    from scored
    union all
    select
        run_key,
        user_key,
        item_key,
        0 as own_count,
        -rank as tie_break
    from {{ ref('int_recaudit__shared_entries') }}
    where model_key = {{ decay_pop }} and {{ runs }}
)

select
    run_key,
    {{ recaudit.baseline_key('personal_pop') }} as model_key,
    user_key,
    cast(row_number() over (
        partition by run_key, user_key order by max(own_count) desc, max(tie_break) desc, item_key asc
    ) as int) as rank,
    item_key
from entries
group by run_key, user_key, item_key
qualify rank <= {{ recaudit.max_k() }}
{% endcall %}

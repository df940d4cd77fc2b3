{{ config(post_hook="{{ recaudit.open_history(this) }}") }}

{%- set given = {} %}
{%- for name, spec in recaudit.known_settings().items() if recaudit.given_setting(name, spec) is not none %}
    {%- do given.update({'recaudit_' ~ name: recaudit.storable_setting(name)}) %}
{%- endfor %}

select
    {{ recaudit.history_format() }} as history_format,
    '{{ invocation_id }}' as build_id,
    {{ recaudit.literal(recaudit.setting('name')) }} as name,  -- noqa: RF04
    {{ recaudit.to_timestamp(recaudit.iso_to_us(run_started_at.isoformat())) }} as built_at,
    '{{ recaudit.version() }}' as version,
    {{ recaudit.literal(tojson(given)) }} as vars,
    summary.interactions as log_rows,
    summary.last_at as last_time,
    answer.sentence as verdict,
    folds.starts_at,
    folds.ends_at,
    folds.is_finished,
    scores.model,
    scores.k,
    {% for metric in recaudit.metrics() -%}
        scores.{{ metric }},
    {% endfor -%}
    scores.test_users
from {{ ref('recaudit__fold_scores') }} as scores
inner join {{ ref('recaudit__folds') }} as folds on scores.cohort = folds.cohort and scores.fold = folds.fold
inner join {{ ref('recaudit__dataset_summary') }} as summary on scores.cohort = summary.cohort
cross join {{ ref('recaudit__answer') }} as answer
where scores.cohort = 'all' and answer.position = 1

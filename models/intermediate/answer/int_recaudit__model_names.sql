{%- set recent_seconds = recaudit.setting('recent_periods') * recaudit.period_us() // 10 ** 6 %}

with scored as (
    select distinct model
    from {{ ref('recaudit__leaderboard') }}
    where cohort = 'all'
),

windows as (
    select
        'tuned_pop' as model,
        window_seconds
    from {{ ref('recaudit__popularity_windows') }}
    where cohort = 'all' and is_chosen
    union all
    select
        'recent_pop' as model,
        {{ recent_seconds }} as window_seconds
)

select
    scored.model,
    case
        when windows.model is not null
            then printf(
                'bestsellers of the last %s (%s)', {{ recaudit.duration_text('windows.window_seconds') }}, scored.model
            )
        when built_in.model is not null then printf('%s (%s)', built_in.label, scored.model)
        else printf('your model (%s)', scored.model)
    end as in_words
from scored
left join windows on scored.model = windows.model
left join {{ ref('int_recaudit__models') }} as built_in on scored.model = built_in.model

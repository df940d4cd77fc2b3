with decision as (
    select * from {{ ref('int_recaudit__decision') }}
),

scores as (
    select * from {{ ref('recaudit__leaderboard') }}
    where cohort = 'all' and k = {{ recaudit.max_k() }}
),

baseline as (
    select names.*
    from {{ ref('int_recaudit__model_names') }} as names
    semi join {{ ref('int_recaudit__best_baselines') }} as best
        on names.model = best.model and {{ recaudit.is_main('best.run_key') }}
),

choice as (
    select
        case decision.choice
            when 'candidate' then printf('Ship %s.', decision.candidate)
            when 'popularity'
                then concat(
                    'Ship the popularity baseline, ', baseline.in_words, ': no model of yours is shown to beat it.',
                    coalesce(' The best of yours is ' || decision.candidate || '.', '')
                )
            when 'incumbent' then printf('Keep %s: no other model of yours is shown to beat it.', decision.incumbent)
            else 'Ship none yet: no model of yours is shown to beat popularity, and a gain is not ruled out.'
        end as sentence
    from decision
    cross join baseline
),

contests as (
    select
        judgements.*,
        models.value_recall / nullif(rivals.value_recall, 0) - 1 as value_gain
    from {{ ref('int_recaudit__judgements') }} as judgements
    semi join decision on judgements.model = coalesce(decision.candidate, decision.incumbent)
    inner join scores as models on judgements.model = models.model
    inner join scores as rivals on judgements.baseline = rivals.model
    where judgements.finding != 'beats_simple_models' or rivals.kind = 'learned'
),

{%- set in_value -%}
    case when value_gain is null then '' else concat(' and ', {{ recaudit.percent('value_gain', '+') }}, ' in value') end
{%- endset %}

margins as (
    select
        concat(
            model, ' against ',
            case finding
                when 'beats_incumbent' then 'the incumbent'
                when 'beats_simple_models' then 'the best built-in model'
                else 'popularity'
            end,
            ' (', baseline, '): ',
            case when gain is null then printf('%+.4f', difference) else {{ recaudit.percent('gain', '+') }} end,
            ' in {{ recaudit.primary_label() }}', {{ in_value }},
            {% if recaudit.is_backtest() -%}
                printf(', ahead in %d of ', folds_ahead), {{ recaudit.counted('finished_folds', 'fold') }},
            {% endif -%}
            case verdict
                when 'holds' then '. That is a clear win.'
                when 'does_not_hold' then '. That is no win.'
                else '. That is undecided.'
            end
        ) as sentence
    from contests
),

next_best as (
    select
        decision.candidate,
        others.model,
        chosen.score / nullif(others.score, 0) - 1 as gain,
        chosen.value_recall / nullif(others.value_recall, 0) - 1 as value_gain
    from decision
    inner join scores as chosen on decision.candidate = chosen.model
    inner join scores as others
        on decision.candidate != others.model and others.model is distinct from decision.incumbent
    where others.kind = 'own'
    order by others.score desc, others.model asc
    limit 1
),

runner_up as (
    select
        concat(
            next_best.candidate, ' against your next candidate (', next_best.model, '): ',
            {{ recaudit.percent('gain', '+') }}, ' in {{ recaudit.primary_label() }}', {{ in_value }},
            case when pair.p_adjusted < 0.05 then '.' else ', which could be chance.' end
        ) as sentence
    from next_best
    inner join {{ ref('recaudit__model_comparisons') }} as pair
        on
            pair.model in (next_best.candidate, next_best.model)
            and pair.baseline in (next_best.candidate, next_best.model)
    where
        next_best.gain is not null
        and pair.cohort = 'all' and pair.k = {{ recaudit.max_k() }}
        and pair.metric = '{{ recaudit.setting("primary_metric") }}'
),

slices as (
    select findings.message as sentence
    from {{ ref('recaudit__findings') }} as findings
    semi join decision on findings.model = decision.candidate and decision.choice = 'candidate'
    where findings.finding = 'loses_in_a_slice'
)

{{ recaudit.stack_sentences(['choice', 'margins', 'runner_up', 'slices']) }}

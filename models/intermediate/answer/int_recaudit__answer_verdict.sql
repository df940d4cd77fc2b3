{%- set k, most_named = recaudit.max_k(), 5 %}

with scores as (
    select
        leaderboard.*,
        names.in_words
    from {{ ref('recaudit__leaderboard') }} as leaderboard
    inner join {{ ref('int_recaudit__model_names') }} as names on leaderboard.model = names.model
    where leaderboard.cohort = 'all' and leaderboard.k = {{ k }}
),

baseline as (
    select scores.*
    from scores
    semi join {{ ref('int_recaudit__best_baselines') }} as best
        on scores.model = best.model and {{ recaudit.is_main('best.run_key') }}
),

-- The leader is the best of the models that win, or else the best of all.
contenders as (
    select
        verdicts.*,
        scores.in_words,
        scores.hit_rate,
        baseline.in_words as baseline_in_words,
        baseline.hit_rate as baseline_hit_rate,
        row_number() over (order by verdicts.verdict != 'holds', verdicts.score desc, verdicts.model asc) as place,
        count(case when verdicts.verdict = 'inconclusive' then 1 end) over () as open_verdicts
    from {{ ref('recaudit__verdicts') }} as verdicts
    inner join scores on verdicts.model = scores.model
    cross join baseline
),

leader as (
    select * from contenders
    where place = 1
),

headline as (
    select
        case
            when verdict = 'holds'
                then concat(
                    'The winner is ', in_words, '. It beats the best popularity baseline, ', baseline_in_words,
                    case
                        when gain is null then ', which had no hit'
                        else concat(', by ', {{ recaudit.percent('gain') }})
                    end,
                    '.'
                )
            else concat(
                case when open_verdicts = 0 then 'Popularity wins: no model beats' else 'No model is shown to beat' end,
                ' the best popularity baseline, ', baseline_in_words, '. The best try, ', in_words, ', scores ',
                case
                    when difference = 0 then 'the same'
                    when gain is null then 'more'
                    when gain > 0 then concat({{ recaudit.percent('gain') }}, ' more')
                    else concat({{ recaudit.percent('-gain') }}, ' less')
                end,
                '.'
            )
        end as sentence
    from leader
),

popularity_alone as (
    select
        printf(
            'No model was compared with popularity. The best baseline is %s, '
            || 'whose {{ recaudit.primary_label() }} is %.4f. '
            || 'To compare one, set recaudit_learned_models or recaudit_recommendations.',
            in_words, score
        ) as sentence
    from baseline
    where not exists (select 1 from leader)
),

size_of_lead as (
    select
        concat(
            printf('Its {{ recaudit.primary_label() }} is %.4f against %.4f. ', score, baseline_score),
            'Its list of {{ k }} held something that the user picked next ', {{ recaudit.percent('hit_rate') }},
            ' of the time, against ', {{ recaudit.percent('baseline_hit_rate') }}, '.'
        ) as sentence
    from leader
),

sureness as (
    select
        concat(
            case reason
                when 'better' then 'The lead is clear'
                when 'no_better' then 'A gain worth having is ruled out'
                when 'few_folds' then 'The lead is not steady'
                when 'unclear' then 'The gap could be chance'
                when 'baskets' then 'It may only be completing baskets'
                when 'heavy_user' then 'One very active user may be behind the gap'
                when 'unverified_split' then 'It may have been fitted on its targets'
                when 'knows_the_future' then 'It has seen the future'
                when 'missing_lists' then 'It is behind only where it has no list'
                when 'no_hits' then 'Neither had a hit'
                else 'There is too little to go on'
            end,
            ': over ', {{ recaudit.counted('test_users', 'user') }},
            case
                when gain is null or difference_low is null then ', '
                else concat(
                    ', the 95% interval of its gain is ',
                    {{ recaudit.percent('difference_low / baseline_score', '+') }}, ' to ',
                    {{ recaudit.percent('difference_high / baseline_score', '+') }}, ', with '
                )
            end,
            case when p_adjusted < 0.001 then 'p below 0.001' else printf('p = %.3f', p_adjusted) end,
            {% if recaudit.is_backtest() -%}
                printf(', and it was ahead in %d of ', folds_ahead), {{ recaudit.counted('finished_folds', 'fold') }},
            {% endif -%}
            '.',
            case when users_needed is null then '' else printf(' About %,d users would settle it.', users_needed) end
        ) as sentence
    from leader
),

runners_up as (
    select
        *,
        row_number() over (partition by verdict order by place) as place_in_verdict
    from contenders
    where place > 1
),

other_verdicts as (
    select
        min(place) as place,
        concat(
            case verdict
                when 'holds' then 'Also beating that baseline: '
                when 'does_not_hold' then 'Not beating that baseline: '
                else 'Undecided against that baseline: '
            end,
            {{ recaudit.joined('case when place_in_verdict <= ' ~ most_named ~ ' then in_words end', ', ', 'place') }},
            case when count(*) > {{ most_named }} then printf(' and %,d more', count(*) - {{ most_named }}) else '' end,
            '.'
        ) as clause
    from runners_up
    group by verdict
),

the_rest as (
    select {{ recaudit.joined('clause', ' ', 'place') }} as sentence
    from other_verdicts
    having count(*) > 0
)

{{ recaudit.stack_sentences(['headline', 'popularity_alone', 'size_of_lead', 'sureness', 'the_rest']) }}

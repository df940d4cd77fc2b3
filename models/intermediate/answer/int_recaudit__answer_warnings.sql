-- The findings that ask something of the reader, each with what to do.
{%- set split = recaudit.setting('split') %}
{%- set when_they_hold = [
    'gain_too_large', 'lists_skip_repeats', 'log_has_fewer_folds', 'filters_see_the_whole_log', 'some_times_are_absurd',
    'histories_are_bursts', 'lists_know_the_future', 'log_has_changed',
] %}
{%- do when_they_hold.extend(['users_come_back_to_items'] if recaudit.setting('repeats') != 'keep' else []) %}
{%- do when_they_hold.extend(['times_are_often_tied'] if split in ('leave_last_out', 'user_ratio', 'random') else []) %}

with baskets as (
    select concat('No model can be judged, since', about_baskets) as sentence
    from {{ ref('int_recaudit__verdict_advice') }}
    where 'baskets' in (select verdicts.reason from {{ ref('recaudit__verdicts') }} as verdicts)
),

-- A bot decides what is popular whether or not a model is being judged.
heavy_user as (
    select
        trim(about_heavy_user) as sentence,
        regexp_replace(trim(about_heavy_user), 'add this to (?s:.*)', 'see the table answer.') as without_ids
    from {{ ref('int_recaudit__verdict_advice') }}
    where about_heavy_user is not null
),

future as (
    select
        concat(
            'The {{ split }} split lets models learn from the future: up to ',
            {{ recaudit.percent('max(future_row_share)') }},
            ' of their rows come at or after the time of a case. Confirm the result with recaudit_split: backtest.'
        ) as sentence
    from {{ ref('recaudit__future_item_leakage') }}
    where cohort = 'all' and future_row_share > 0
    having count(*) > 0
),

missing_lists as (
    select
        printf(
            '%s has no list for %,d of the %,d cases, which score zero. Give each a list, if only of popular items.',
            model, cases_without_list, test_cases
        ) as sentence
    from {{ ref('recaudit__list_checks') }}
    where cases_without_list > 0
),

unverified as (
    select
        concat(
            'No verdict can be given on ', {{ recaudit.joined('model', ', ', 'model') }},
            ': nothing shows that the lists were made for this split. ',
            'Run the model as a class in recaudit_models, or train it on an export and give ',
            'that recaudit_split_id. For a record of what production showed, set recaudit_served.'
        ) as sentence
    from {{ ref('int_recaudit__own_models') }}
    where not is_verified
    having count(*) > 0
),

-- The decision tells of the model that it ships.
weak_slices as (
    select findings.message as sentence
    from {{ ref('recaudit__findings') }} as findings
    anti join {{ ref('int_recaudit__decision') }} as decision
        on findings.model = decision.candidate and decision.choice = 'candidate'
    where findings.finding = 'loses_in_a_slice' and findings.verdict = 'holds'
),

-- Nobody has to act when a built-in model that loses anyway falls further behind.
watched as (
    select model from {{ ref('recaudit__verdicts') }}
    where kind = 'own' or verdict = 'holds'
),

warnings as (
    select
        concat(
            message,
            case finding
                when 'histories_are_bursts' then ' Read the scores as the next click, not as a forecast.'
                when 'times_are_often_tied' then ' Use a split that keeps an instant whole, as the backtest does.'
                else ''
            end
        ) as sentence
    from {{ ref('recaudit__findings') }}
    where
        (verdict = 'holds' and finding in {{ recaudit.name_list(when_they_hold) }})
        or (verdict = 'holds' and finding = 'margin_is_shrinking' and model in (select watched.model from watched))
        or (verdict = 'does_not_hold' and finding = 'catalogue_covers_the_log')
),

-- Only the demo goes on without a model that it asks for.
unfitted as (
    select
        concat(
            'The demo left out ', {{ recaudit.joined('models.model', ' and ', 'models.model_key') }},
            ', which need PyTorch. To see them too, run `pip install torch` where recaudit is installed.'
        ) as sentence
    from {{ ref('int_recaudit__models') }} as models
    anti join {{ ref('recaudit__leaderboard') }} as scored on models.model = scored.model
    where models.is_asked
    having count(*) > 0
)

{{ recaudit.stack_sentences(
    ['baskets', 'heavy_user', 'future', 'unverified', 'missing_lists', 'weak_slices', 'warnings', 'unfitted'],
    with_ids=['heavy_user']
) }}

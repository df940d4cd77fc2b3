{%- set metric, k, label = recaudit.setting('primary_metric'), recaudit.max_k(), recaudit.primary_label() %}
{%- set stage_size = recaudit.setting('stage_size') %}
{%- set scored = 'the average model' if recaudit.setting('learned_models') else 'most_pop' %}
{%- set ordered = recaudit.learned_with('reads_order') | join(' and ') %}
{%- set least_sample, least_hits = recaudit.least_sample(), recaudit.least_hits() %}

with users as (
    select *
    from {{ ref('int_recaudit__experiment_users') }}
    where cohort = 'all' and k = {{ k }}
),

-- Models and seeds share their test users, so they are averaged within a user, and only users count as evidence.
pairs as (
    select
        case when experiment like 'remove%' then 'removal' else experiment end as contrast,
        avg(reference_score) as score_before,
        avg(score) as score_after
    from users
    group by contrast, user_key

    union all

    select
        'last_for_first' as contrast,
        avg(score) filter (where experiment = 'remove_first') as score_before,
        avg(score) filter (where experiment = 'remove_last') as score_after
    from users
    group by user_key
),

contrasts as (
    select
        contrast,
        count(*) as test_users,
        count(*) filter (where abs(score_before - score_after) > {{ recaudit.rounding_error() }}) as changed_users,
        avg(score_before) as mean_before,
        avg(score_after) as mean_after,
        1 - avg(score_after) / nullif(avg(score_before), 0) as loss,
        stddev_samp(score_before - score_after) / sqrt(count(*)) / nullif(avg(score_before), 0) as standard_error
    from pairs
    where score_before is not null and score_after is not null
    group by contrast
),

shortened as (
    select {{ recaudit.counted('count(distinct removed.user_key)', 'user') }} as users
    from {{ ref('int_recaudit__removed_rows') }} as removed
    semi join {{ ref('int_recaudit__runs') }} as runs on removed.run_key = runs.run_key and runs.cohort = 'all'
),

claims (contrast, change, remedy) as (
    values
        (
            'removal',
            'Removing {{ stage_size }} training rows from each user who has more (<users>) '
            || 'moves the {{ label }} of {{ scored }}',
            'To test whether removing rows lowers accuracy, put remove_random in recaudit_experiments.'
        ),
        (
            'last_for_first',
            'Removing the last {{ stage_size }} training rows in place of the first '
            || 'moves the {{ label }} of {{ scored }}',
            'To test whether late rows matter most, put remove_first and remove_last in recaudit_experiments.'
        ),
        (
            'shuffle',
            'Shuffling the training rows of each user moves the {{ label }} of {{ ordered }}',
            'To test whether order matters, put shuffle in recaudit_experiments and sasrec in recaudit_learned_models.'
        ),
        (
            'first_stage_shuffle',
            'Within the first {{ stage_size }} rows of each user, shuffling moves the {{ label }} of {{ ordered }}',
            'To test the order of the first rows, put first_stage in recaudit_experiments '
            || 'and sasrec in recaudit_learned_models.'
        )
),

losses as (
    select
        claims.contrast,
        contrasts.loss as value,
        case
            when contrasts.contrast is null then 'not_run'
            else {{ recaudit.effect_verdict(
                'contrasts.loss',
                'contrasts.standard_error',
                0.05,
                'contrasts.test_users >= ' ~ least_sample ~ ' and contrasts.changed_users >= ' ~ least_hits
            ) }}
        end as verdict,
        claims.remedy,
        concat(
            printf(
                '%s from %.4f to %.4f on %,d test users',
                replace(claims.change, '<users>', shortened.users),
                contrasts.mean_before, contrasts.mean_after, contrasts.test_users
            ),
            case when contrasts.standard_error is null then '' else printf(
                ' (%+.0f%%, give or take %.0f)',
                -100 * contrasts.loss, 100 * {{ recaudit.z_95() }} * contrasts.standard_error
            ) end
        ) as facts
    from claims
    cross join shortened
    left join contrasts on claims.contrast = contrasts.contrast
),

{% for finding, contrast, holds, does_not_hold in [
    ('removing_rows_lowers_accuracy', 'removal', 'so accuracy rests on those rows', 'so those rows add little or nothing'),
    ('late_rows_matter_most', 'last_for_first', 'so recent rows count most', 'so recent rows count little or no more'),
    ('order_matters', 'shuffle', 'so its score rests on the order in the log', 'so order adds little or nothing'),
    (
        'first_stage_order_matters', 'first_stage_shuffle',
        'so even the first rows come in a predictable order', 'so their order adds little or nothing'
    ),
] -%}
    {{ finding }} as (
        select
            value,
            verdict,
            case
                when verdict = 'not_run' then remedy
                else concat(facts, {{ recaudit.conclusion(holds, does_not_hold) }})
            end as message
        from losses
        where contrast = '{{ contrast }}'
    ),
{% endfor %}

-- A neural model's score moves with every fit, whatever the ties, so it is no witness.
tie_moves as (
    select
        scores.model,
        reference.{{ metric }} as score_before,
        scores.{{ metric }} as score_after,
        scores.{{ metric }} / nullif(reference.{{ metric }}, 0) - 1 as move,
        reference.test_users >= {{ least_sample }}
        and reference.hit_users >= {{ least_hits }} as is_enough
    from {{ ref('int_recaudit__runs') }} as runs
    inner join {{ ref('int_recaudit__run_scores') }} as scores on runs.run_key = scores.run_key
    inner join {{ ref('int_recaudit__run_scores') }} as reference
        on runs.reference_run_key = reference.run_key and scores.model = reference.model and scores.k = reference.k
    where
        runs.cohort = 'all'
        and runs.experiment = 'reorder_ties'
        and scores.k = {{ k }}
        and scores.model not in {{ recaudit.name_list(recaudit.models_with('is_random')) }}
),

largest_tie_move as (
    select *
    from tie_moves
    order by is_enough desc, abs(move) desc nulls last, model asc, score_after asc
    limit 1
),

tie_facts as (
    {{ recaudit.row_or_nulls('largest_tie_move') }}
),

tie_order_moves_scores as (
    select
        abs(move) as value,
        case when model is null then 'not_run' else {{ recaudit.share_verdict('value', 0.05, 'is_enough') }} end
            as verdict,
        case
            when model is null
                then
                    'To test whether the order of ties moves scores, put reorder_ties in recaudit_experiments, '
                    || 'and keep most_pop in recaudit_baselines.'
            else concat(
                printf(
                    'Under leave_last_out, another order of tied rows moves {{ label }} '
                    || 'at most from %.4f to %.4f for %s',
                    score_before, score_after, model
                ),
                case when move is null then '' else printf(' (%+.0f%%)', 100 * move) end,
                {{ recaudit.conclusion(
                    'so gaps of that size can be an accident of order', 'so scores owe little to the order of ties'
                ) }}
            )
        end as message
    from tie_facts
),

cohort_users as (
    select
        runs.cohort,
        avg(scores.{{ metric }}) as score
    from {{ ref('int_recaudit__runs') }} as runs
    inner join {{ ref('int_recaudit__user_scores') }} as scores on runs.run_key = scores.run_key
    inner join {{ ref('int_recaudit__run_models') }} as models
        on scores.run_key = models.run_key and scores.model = models.model
    where
        runs.cohort != 'all'
        and runs.is_unchanged
        and scores.k = {{ k }}
        and (models.kind = 'learned' or models.model = 'most_pop')
    group by runs.cohort, scores.user_key
),

cohort_scores as (
    select
        cast(cohort as int) as cohort_year,
        count(*) as test_users,
        avg(score) as score,
        var_samp(score) / count(*) as variance,
        count(*) filter (where score > 0) as hits
    from cohort_users
    group by cohort
),

cohort_ends as (
    select
        min(cohort_year) as first_year,
        max(cohort_year) as last_year,
        min_by(score, cohort_year) as first_score,
        max_by(score, cohort_year) as last_score,
        min_by(hits, cohort_year) + max_by(hits, cohort_year) as hits,
        sqrt(min_by(variance, cohort_year) + max_by(variance, cohort_year)) as standard_error
    from cohort_scores
    where test_users >= {{ least_sample }}
),

cohort_facts as (
    select
        cohort_ends.*,
        exists(select 1 from cohort_scores) as has_cohorts
    from cohort_ends
),

accuracy_falls_by_cohort as (
    select
        case when first_year < last_year then 1 - last_score / nullif(first_score, 0) end as value,
        case
            when not has_cohorts then 'not_run'
            else {{ recaudit.effect_verdict(
                '(first_score - last_score)',
                'standard_error',
                '0.05 * first_score',
                'first_year < last_year and hits >= ' ~ least_hits
            ) }}
        end as verdict,
        case
            when verdict = 'not_run' then 'To test whether accuracy falls by year, set recaudit_cohorts to true.'
            when first_year < last_year
                then concat(
                    printf(
                        'The {{ label }} of {{ scored }} is %.4f in the %d cohort and %.4f in %d',
                        first_score, first_year, last_score, last_year
                    ),
                    {{ recaudit.conclusion(
                        'so later users are harder to predict',
                        'so later users are little or no harder to predict'
                    ) }}
                )
            else 'Testing whether accuracy falls by year needs two cohorts with {{ least_sample }} test users.'
        end as message
    from cohort_facts
)

{{ recaudit.stack_findings(400, [
    'removing_rows_lowers_accuracy',
    'late_rows_matter_most',
    'order_matters',
    'first_stage_order_matters',
    'tie_order_moves_scores',
    'accuracy_falls_by_cohort',
]) }}

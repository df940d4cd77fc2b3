{%- set metric, least_sample = recaudit.setting('primary_metric'), recaudit.least_sample() %}
{%- set selecting = [] %}
{%- for name in ['min_user_interactions', 'min_item_interactions', 'users_from', 'users_until', 'cohorts']
    if recaudit.setting(name) != recaudit.known_settings()[name].get('default') %}
    {%- do selecting.append('recaudit_' ~ name) %}
{%- endfor %}
{%- set pins_folds = recaudit.setting('refit_every') and recaudit.setting('test_from') %}

with folds as (
    select count(*) as with_cases
    from {{ ref('recaudit__folds') }}
    where cohort = 'all' and test_cases > 0
),

few_folds as (
    select
        'log_has_fewer_folds' as finding,
        cast(null as string) as model,
        'holds' as verdict,
        with_cases as value,
        printf(
            'The log is too short for {{ recaudit.setting("folds") }} folds with cases, and has %d, '
            || 'so a verdict says less about how steady a lead is. Give it a longer stretch of time if you can.',
            with_cases
        ) as message
    from folds
    where with_cases < {{ recaudit.setting('folds') }} and {{ (recaudit.is_backtest() and not pins_folds) | lower }}
),

selections as (
    select
        'filters_see_the_whole_log' as finding,
        cast(null as string) as model,
        'holds' as verdict,
        {{ selecting | length }} as value,
        'Users or items were selected by the whole log, its future included, which no deployment could do: '
        || 'see ' || {{ recaudit.literal(selecting | join(', ')) }}
        || '. Leave that off for scores that owe nothing to the future.' as message
    where {{ (recaudit.is_backtest() and selecting != []) | lower }}
),

compared_runs as (
    select * from {{ ref('int_recaudit__runs') }}
    where cohort = 'all' and models = 'all' and {{ ('usual_split' in recaudit.setting('experiments')) | lower }}
),

pairs as (
    select
        compared_runs.is_main,
        scores.model,
        best.model as baseline,
        best.hit_users,
        scores.{{ metric }} as score,
        baselines.{{ metric }} as baseline_score
    from compared_runs
    inner join {{ ref('int_recaudit__best_baselines') }} as best on compared_runs.run_key = best.run_key
    inner join {{ ref('int_recaudit__user_scores') }} as baselines
        on best.run_key = baselines.run_key and best.model = baselines.model and best.k = baselines.k
    inner join {{ ref('int_recaudit__user_scores') }} as scores
        on baselines.run_key = scores.run_key and baselines.user_key = scores.user_key and baselines.k = scores.k
    semi join {{ ref('int_recaudit__models') }} as models on scores.model = models.model and models.kind = 'learned'
),

-- The variance of a ratio of two means over the same users, by the delta method.
gains as (
    select
        is_main,
        model,
        baseline,
        avg(score) / nullif(avg(baseline_score), 0) as ratio,
        count(*) >= {{ least_sample }} and hit_users >= {{ recaudit.least_hits() }} as is_enough,
        var_samp(score) as score_variance,
        var_samp(baseline_score) as baseline_variance,
        covar_samp(score, baseline_score) as covariance,
        count(*) * power(nullif(avg(baseline_score), 0), 2) as scale
    from pairs
    group by is_main, model, baseline, hit_users
),

spreads as (
    select
        *,
        greatest(score_variance - 2 * ratio * covariance + ratio * ratio * baseline_variance, 0) / scale as variance
    from gains
),

flattery as (
    select
        'usual_split_flatters_models' as finding,
        usual.model,
        {{ recaudit.effect_verdict(
            '(usual.ratio - fair.ratio)', 'sqrt(usual.variance + fair.variance)', 0.05, 'usual.is_enough and fair.is_enough'
        ) }} as verdict,
        usual.ratio - fair.ratio as value,
        case
            when value is null then concat('No gain of ', usual.model, ' can be measured, as popularity had no hit.')
            else concat(
                printf(
                    'Against the best baseline, %s is at %+.0f%% under the usual split (against %s) '
                    || 'and at %+.0f%% in the backtest (against %s)',
                    usual.model, 100 * (usual.ratio - 1), usual.baseline, 100 * (fair.ratio - 1), fair.baseline
                ),
                {{ recaudit.conclusion(
                    'so the usual split flatters it', 'so the usual split flatters it little or not at all'
                ) }}
            )
        end as message
    from spreads as usual
    inner join spreads as fair on usual.model = fair.model
    where fair.is_main and not usual.is_main
),

no_flattery as (
    select
        'usual_split_flatters_models' as finding,
        cast(null as string) as model,
        'not_run' as verdict,
        cast(null as double) as value,
        'To test whether the usual split flatters models, put usual_split in recaudit_experiments, '
        || 'with a learned model and the backtest.' as message
    where not exists (select 1 from flattery)
)

{{ recaudit.stack_model_findings(50, ['few_folds', 'selections', 'flattery', 'no_flattery']) }}

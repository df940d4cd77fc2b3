{% set metric, k = recaudit.setting('primary_metric'), recaudit.max_k() %}
{% set most_tied_share, smallest_gain, believable_ratio = 0.2, 0.01, 4 %}
{% set new_only = recaudit.setting('exclude_seen') or recaudit.setting('repeats') == 'first' %}
{% set predicted = 'items new to the user' if new_only else 'any item, repeats included' %}

with scores as (
    select
        model,
        kind,
        round(hit_rate * test_cases) as hits,
        ndcg,
        {{ metric }} as score
    from {{ ref('recaudit__leaderboard') }}
    where cohort = 'all' and k = {{ k }}
),

best_baseline as (
    select
        model,
        hits,
        score
    from scores
    where kind = 'popularity'
    order by score desc, model asc
    limit 1
),

best_built_in as (
    select
        model,
        ndcg
    from scores
    where kind != 'own'
    order by ndcg desc, model asc
    limit 1
),

comparisons as (
    select *
    from {{ ref('recaudit__model_comparisons') }}
    where cohort = 'all' and k = {{ k }} and metric = '{{ metric }}'
),

z_grid as (
    select step / 100 as z
    from (select {{ recaudit.explode(recaudit.series(195, 800)) }} as step) as steps
),

-- The z that is significant after Holm's strictest step. Neither engine has the normal's inverse, so it is looked up.
critical as (
    select min(z) as z
    from z_grid
    where {{ recaudit.normal_p_value('z') }} * (select count(*) from comparisons) < 0.05
),

contests as (
    select
        comparisons.*,
        scores.kind,
        scores.ndcg,
        scores.score,
        best_baseline.score as baseline_score,
        summary.tied_target_share,
        summary.repeat_target_share,
        -- 0.84 more standard errors give four chances in five of a significant result.
        greatest(
            comparisons.test_cases * power((critical.z + 0.84) * comparisons.standard_error / nullif(
                greatest(abs(comparisons.difference), {{ smallest_gain }} * best_baseline.score), 0
            ), 2),
            comparisons.test_cases * {{ recaudit.least_hits() }} / nullif(greatest(scores.hits, best_baseline.hits), 0),
            {{ recaudit.least_sample() }}
        ) as cases_needed,
        case
            when summary.tied_target_share > {{ most_tied_share }} then 'tied_targets'
            when comparisons.test_cases < {{ recaudit.least_sample() }} then 'few_cases'
            when greatest(scores.hits, best_baseline.hits) = 0 then 'no_hits'
            when comparisons.difference > 0 and comparisons.p_adjusted < 0.05 then 'better'
            when greatest(scores.hits, best_baseline.hits) < {{ recaudit.least_hits() }} then 'few_cases'
            when comparisons.difference_high < {{ smallest_gain }} * best_baseline.score then 'no_better'
            else 'unclear'
        end as outcome
    from scores
    cross join best_baseline
    cross join critical
    inner join comparisons on scores.model = comparisons.model and best_baseline.model = comparisons.baseline
    inner join {{ ref('recaudit__split_summary') }} as summary on summary.cohort = 'all'
    where scores.kind != 'popularity'
),

sentences as (
    select
        *,
        printf(
            '%s %s %s, the best popularity baseline, at predicting {{ predicted }}: '
            || '{{ recaudit.primary_label() }} is %.4f against %.4f',
            model,
            case outcome
                when 'better' then 'beats'
                when 'no_better' then 'does not beat'
                else 'may or may not beat'
            end,
            baseline, score, baseline_score
        ) as claim,
        printf(' (%+.0f%%)', 100 * difference / nullif(baseline_score, 0)) as gain,
        printf(
            ', a difference of %+.4f (95%% interval %+.4f to %+.4f, adjusted p %s)',
            difference, difference_low, difference_high,
            case when p_adjusted < 0.001 then 'below 0.001' else printf('%.3f', p_adjusted) end
        ) as evidence,
        printf(
            ' %.0f%% of the targets share an instant with rows that the model saw, so it may only be '
            || 'completing baskets. Set recaudit_split to last_instant or global_time, '
            || 'or give a sequence column in recaudit_columns.',
            100 * tied_target_share
        ) as tie_advice,
        printf(
            ' With %,d test case%s there are too few to tell: about %,d would be needed.',
            test_cases, case when test_cases = 1 then '' else 's' end, cast(ceil(cases_needed / 10) * 10 as bigint)
        ) as size_advice
    from contests
),

verdicts as (
    select
        'beats_popularity' as finding,
        model,
        case outcome
            when 'better' then 'holds'
            when 'no_better' then 'does_not_hold'
            else 'inconclusive'
        end as verdict,
        difference as value,
        concat(
            claim,
            case when baseline_score > 0 then gain else '' end,
            case when test_cases > 1 then evidence else '' end,
            '.',
            case
                when outcome = 'tied_targets' then tie_advice
                when outcome = 'no_hits' then ' Neither had a hit: test more cases, or longer lists.'
                when outcome in ('few_cases', 'unclear') then size_advice
                else ''
            end
        ) as message
    from sentences
),

suspect_gains as (
    select
        'gain_too_large' as finding,
        contests.model,
        'holds' as verdict,
        contests.ndcg - best_built_in.ndcg as value,
        printf(
            'The gain of %s is too large to believe: NDCG@{{ k }} is %.4f against %.4f for %s, '
            || 'the best built-in model. Check that it was fitted only on the exported history of this very split.',
            contests.model, contests.ndcg, best_built_in.ndcg, best_built_in.model
        ) as message
    from contests
    cross join best_built_in
    where
        contests.kind = 'own'
        and contests.difference > 0
        and contests.p_adjusted < 0.05
        and (
            contests.ndcg > {{ believable_ratio }} * best_built_in.ndcg
            or {{ believable_ratio }} * (1 - contests.ndcg) < 1 - best_built_in.ndcg
        )
),

skipped_repeats as (
    select
        'lists_skip_repeats' as finding,
        contests.model,
        'holds' as verdict,
        contests.repeat_target_share as value,
        printf(
            'The lists of %s hold no item that their user already had, yet %.0f%% of the targets are repeats. '
            || 'Turn off its filter of seen items, or judge it on the new targets in repeat_accuracy.',
            contests.model, 100 * contests.repeat_target_share
        ) as message
    from contests
    inner join {{ ref('recaudit__list_checks') }} as checks on contests.model = checks.model
    where checks.seen_items = 0 and contests.repeat_target_share > 0 and {{ (not new_only) | lower }}
),

no_models as (
    select
        'beats_popularity' as finding,
        cast(null as string) as model,
        'not_run' as verdict,
        cast(null as double) as value,
        'No model was compared with popularity. Set recaudit_learned_models, '
        || 'or give your own lists in recaudit_recommendations.' as message
    where not exists (select 1 from contests)
)

{% for findings in ['verdicts', 'no_models', 'suspect_gains', 'skipped_repeats'] -%}
    select
        {{ loop.index }} as finding_order,
        finding,
        model,
        verdict,
        round(value, 10) as value,
        message
    from {{ findings }}
    {{ 'union all' if not loop.last }}
{% endfor %}

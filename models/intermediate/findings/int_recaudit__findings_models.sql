{% set k, believable_ratio = recaudit.max_k(), 4 %}
{% set new_only = recaudit.predicts_new_items() %}

with scores as (
    select * from {{ ref('recaudit__leaderboard') }}
    where cohort = 'all' and k = {{ k }}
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

-- An own model's training is unknown, so it is taken to have learned from all that was exported.
contests as (
    select
        verdicts.*,
        scores.ndcg,
        doubts.matched_by,
        doubts.missing_share,
        doubts.lists_new_items,
        rival.missing_share as rival_missing_share,
        case when doubts.is_served then doubts.model when rival.is_served then rival.model end as served_model,
        case when doubts.knows_the_future then doubts.model else rival.model end as knowing_model,
        case when not doubts.is_verified then doubts.model else rival.model end as unverified_model,
        checks.seen_items,
        coalesce(leakage.future_row_share, future_rows.non_test_share) as future_row_share
    from {{ ref('int_recaudit__judgements') }} as verdicts
    inner join scores on verdicts.model = scores.model
    inner join {{ ref('recaudit__future_item_leakage') }} as leakage
        on scores.cohort = leakage.cohort and scores.model = leakage.model
    left join {{ ref('recaudit__list_checks') }} as checks on verdicts.model = checks.model
    left join {{ ref('int_recaudit__own_doubts') }} as doubts on verdicts.model = doubts.model
    left join {{ ref('int_recaudit__own_doubts') }} as rival on verdicts.baseline = rival.model
    left join {{ ref('int_recaudit__future_rows') }} as future_rows on {{ recaudit.is_main('future_rows.run_key') }}
),

sentences as (
    select
        *,
        printf(
            '%s %s %s, %s, at predicting {{ recaudit.predicted() }}: '
            || '{{ recaudit.primary_label() }} is %.4f against %.4f',
            model,
            case verdict
                when 'holds' then 'beats'
                when 'does_not_hold' then 'does not beat'
                else 'may or may not beat'
            end,
            baseline,
            case finding
                when 'beats_incumbent' then 'the incumbent'
                when 'beats_simple_models' then 'the best built-in model'
                else 'the best popularity baseline'
            end,
            score, baseline_score
        ) as claim,
        printf(
            ', a difference of %+.4f (95%% interval %+.4f to %+.4f, adjusted p %s)',
            difference, difference_low, difference_high,
            case when p_adjusted < 0.001 then 'below 0.001' else printf('%.3f', p_adjusted) end
        ) as evidence,
        printf(
            ' It was ahead in %d of %d finished fold%s%s.',
            folds_ahead, finished_folds, case when finished_folds = 1 then '' else 's' end,
            case when reason = 'few_folds' then ', and a win needs more than half' else '' end
        ) as about_folds,
        printf(
            ' With %,d test user%s there are too few to tell: about %,d would be needed.',
            test_users, case when test_users = 1 then '' else 's' end, users_needed
        ) as about_size,
        printf(
            ' Their scores differ for %d of %,d test users, too few to tell.', differing_users, test_users
        ) as about_differences,
        printf(
            ' The {{ recaudit.setting("split") }} split lets it learn from the future: %.1f%% of its rows are not yet '
            || 'there at the time of a case. Confirm the result with recaudit_split: backtest.',
            100 * future_row_share
        ) as about_future,
        printf(
            ' The split of %s is unverified, so it may have been fitted on its targets. Run it as a class in '
            || 'recaudit_models, or train it on an export and give that recaudit_split_id.',
            unverified_model
        ) as about_split,
        printf(
            ' The lists of %s hold items that did not exist yet. Fit it on the exported history alone.', knowing_model
        ) as about_hindsight,
        concat(
            case
                when missing_share > 0 then printf(' It has no list for %.1f%% of the cases.', 100 * missing_share)
                else ''
            end,
            case
                when rival_missing_share > 0
                    then printf(' The incumbent has no list for %.1f%% of the cases.', 100 * rival_missing_share)
                else ''
            end,
            case
                when reason = 'missing_lists'
                    then ' Those score zero, which alone makes the difference: give each case a list.'
                else ''
            end,
            case
                when served_model is not null
                    then printf(' Users could pick only from what they saw, which favours %s.', served_model)
                else ''
            end,
            case when lists_new_items then ' It was allowed to list items before their first row.' else '' end
        ) as about_lists
    from contests
),

verdicts as (
    select
        sentences.finding,
        sentences.model,
        sentences.verdict,
        sentences.difference as value,
        concat(
            sentences.claim,
            case when sentences.gain is not null then printf(' (%+.0f%%)', 100 * sentences.gain) else '' end,
            case when sentences.test_users > 1 then sentences.evidence else '' end,
            '.',
            {% if recaudit.is_backtest() -%}
                sentences.about_folds,
                case
                    when sentences.matched_by = 'user_id'
                        then ' Each user has one list, which is assumed to come from the rows before the first fold.'
                    else ''
                end,
            {% endif -%}
            case
                when sentences.reason = 'baskets' then advice.about_baskets
                when sentences.reason = 'heavy_user' then advice.about_heavy_user
                when sentences.reason = 'unverified_split' then sentences.about_split
                when sentences.reason = 'knows_the_future' then sentences.about_hindsight
                when sentences.reason = 'no_hits' then ' Neither had a hit: test more users, or longer lists.'
                when sentences.reason = 'few_differences' then sentences.about_differences
                when sentences.reason in ('few_users', 'unclear') then sentences.about_size
                else ''
            end,
            sentences.about_lists,
            case when sentences.future_row_share > 0 then sentences.about_future else '' end
        ) as message
    from sentences
    cross join {{ ref('int_recaudit__verdict_advice') }} as advice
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
        contests.finding = 'beats_popularity'
        and contests.kind = 'own'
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
        summary.repeat_target_share as value,
        printf(
            'The lists of %s hold no item that their user already had, yet %.0f%% of the targets are repeats. '
            || 'Turn off its filter of seen items, or judge it on the new targets in repeat_accuracy.',
            contests.model, 100 * summary.repeat_target_share
        ) as message
    from contests
    inner join {{ ref('recaudit__split_summary') }} as summary on summary.cohort = 'all'
    where
        contests.finding = 'beats_popularity'
        and contests.seen_items = 0 and summary.repeat_target_share > 0 and {{ (not new_only) | lower }}
),

no_models as (
    select
        'beats_popularity' as finding,
        cast(null as string) as model,
        'not_run' as verdict,
        cast(null as double) as value,
        'No model was compared with popularity. Set recaudit_learned_models, '
        || 'or give your own in recaudit_models or recaudit_recommendations.' as message
    where not exists (select 1 from {{ ref('recaudit__verdicts') }})
)

{{ recaudit.stack_model_findings(1, ['verdicts', 'no_models', 'suspect_gains', 'skipped_repeats']) }}

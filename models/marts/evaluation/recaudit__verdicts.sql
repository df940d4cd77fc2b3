{{ config(alias='verdicts') }}

{% set metric, k = recaudit.setting('primary_metric'), recaudit.max_k() %}
{% set most_tied_share, smallest_gain = 0.2, 0.01 %}
{% set least_sample, least_hits = recaudit.least_sample(), recaudit.least_hits() %}

with best_baseline as (
    select * from {{ ref('int_recaudit__best_baselines') }}
    where {{ recaudit.is_main('run_key') }}
),

contests as (
    select
        scores.cohort,
        scores.model,
        scores.kind,
        comparisons.baseline,
        scores.score,
        best_baseline.score as baseline_score,
        comparisons.difference,
        comparisons.difference_low,
        comparisons.difference_high,
        comparisons.standard_error,
        comparisons.p_value,
        comparisons.test_users,
        comparisons.differing_users,
        greatest(scores.hit_users, best_baseline.hit_users) as hit_users
    from {{ ref('recaudit__leaderboard') }} as scores
    inner join {{ ref('recaudit__model_comparisons') }} as comparisons
        on scores.cohort = comparisons.cohort and scores.model = comparisons.model and scores.k = comparisons.k
    inner join best_baseline on comparisons.baseline = best_baseline.model
    where
        scores.cohort = 'all' and scores.k = {{ k }} and scores.kind != 'popularity'
        and comparisons.metric = '{{ metric }}'
),

corrected as (
    {{ recaudit.with_holm('contests', 'cohort', 'model') }}
),

finished_folds as (
    select scores.*
    from {{ ref('recaudit__fold_scores') }} as scores
    semi join {{ ref('recaudit__folds') }} as folds
        on scores.cohort = folds.cohort and scores.fold = folds.fold and folds.is_finished
    where scores.cohort = 'all' and scores.k = {{ k }}
),

leads as (
    select
        models.model,
        count(*) as finished_folds,
        count(*) filter (where models.{{ metric }} - baselines.{{ metric }} > {{ recaudit.rounding_error() }})
            as folds_ahead
    from finished_folds as models
    inner join finished_folds as baselines on models.fold = baselines.fold
    semi join best_baseline on baselines.model = best_baseline.model
    group by models.model
),

z_grid as (
    select step / 100 as z
    from (select {{ recaudit.explode(recaudit.series(195, 800)) }} as step) as steps
),

-- The z that is significant after Holm's strictest step. Neither engine has the normal's inverse, so it is looked up.
critical as (
    select min(z) as z
    from z_grid
    where {{ recaudit.normal_p_value('z') }} * (select count(*) from contests) < 0.05
),

judged as (
    select
        corrected.*,
        coalesce(leads.folds_ahead, 0) as folds_ahead,
        coalesce(leads.finished_folds, 0) as finished_folds,
        corrected.difference > 0 and corrected.p_adjusted < 0.05 as is_ahead,
        -- 0.84 more standard errors give four chances in five of a significant result.
        greatest(
            corrected.test_users * power((critical.z + 0.84) * corrected.standard_error / nullif(
                greatest(abs(corrected.difference), {{ smallest_gain }} * corrected.baseline_score), 0
            ), 2),
            corrected.test_users * {{ least_hits }} / nullif(least(corrected.hit_users, corrected.differing_users), 0),
            {{ least_sample }}
        ) as users_needed,
        summary.tied_target_share
    from corrected
    cross join critical
    inner join {{ ref('recaudit__split_summary') }} as summary on corrected.cohort = summary.cohort
    left join leads on corrected.model = leads.model
),

reasoned as (
    select
        judged.*,
        case
            when judged.tied_target_share > {{ most_tied_share }} then 'baskets'
            when heaviest.user_id is not null then 'heavy_user'
            when judged.test_users < {{ least_sample }} then 'few_users'
            when judged.hit_users = 0 then 'no_hits'
            when judged.differing_users < {{ least_hits }} then 'few_differences'
            when judged.is_ahead and 2 * judged.folds_ahead > judged.finished_folds then 'better'
            when judged.is_ahead then 'few_folds'
            when judged.hit_users < {{ least_hits }} then 'few_users'
            when judged.difference_high < {{ smallest_gain }} * judged.baseline_score then 'no_better'
            else 'unclear'
        end as reason
    from judged
    left join {{ ref('int_recaudit__heaviest_user') }} as heaviest on true
)

select
    model,
    kind,
    baseline,
    case reason when 'better' then 'holds' when 'no_better' then 'does_not_hold' else 'inconclusive' end as verdict,
    reason,
    score,
    baseline_score,
    difference / nullif(baseline_score, 0) as gain,
    difference,
    difference_low,
    difference_high,
    p_value,
    p_adjusted,
    test_users,
    differing_users,
    folds_ahead,
    finished_folds,
    case
        when reason in ('few_users', 'few_differences', 'unclear') then cast(ceil(users_needed / 10) * 10 as bigint)
    end as users_needed
from reasoned
order by score desc, model asc

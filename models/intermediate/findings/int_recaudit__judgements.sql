{% set most_tied_share, smallest_gain = 0.2, 0.01 %}
{% set least_sample, least_hits = recaudit.least_sample(), recaudit.least_hits() %}

with contests as (
    select
        *,
        difference - {{ recaudit.z_95() }} * standard_error as difference_low,
        difference + {{ recaudit.z_95() }} * standard_error as difference_high
    from {{ ref('int_recaudit__contests') }}
),

corrected as (
    {{ recaudit.with_holm('contests', 'finding', 'model') }}
),

families as (
    select
        finding,
        count(*) as contests
    from contests
    group by finding
),

z_grid as (
    select step / 100 as z
    from (select {{ recaudit.explode(recaudit.series(195, 800)) }} as step) as steps
),

-- The z that is significant after Holm's strictest step. Neither engine has the normal's inverse, so it is looked up.
critical as (
    select
        families.finding,
        min(z_grid.z) as z
    from z_grid
    cross join families
    where {{ recaudit.normal_p_value('z_grid.z') }} * families.contests < 0.05
    group by families.finding
),

judged as (
    select
        corrected.*,
        corrected.difference > 0 and corrected.p_adjusted < 0.05 as is_ahead,
        corrected.difference_high < {{ smallest_gain }} * corrected.baseline_score as is_behind,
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
    inner join critical on corrected.finding = critical.finding
    inner join {{ ref('recaudit__split_summary') }} as summary on summary.cohort = 'all'
),

reasoned as (
    select
        judged.*,
        case
            when judged.tied_target_share > {{ most_tied_share }} then 'baskets'
            when heaviest.user_id is not null then 'heavy_user'
            when doubts.knows_the_future or rival.knows_the_future then 'knows_the_future'
            when not doubts.is_verified or not rival.is_verified then 'unverified_split'
            when judged.test_users < {{ least_sample }} then 'few_users'
            when judged.hit_users = 0 then 'no_hits'
            when judged.differing_users < {{ least_hits }} then 'few_differences'
            when judged.is_ahead and rival.missing_share > 0 and coalesce(judged.difference_with_lists, 0) <= 0
                then 'missing_lists'
            when judged.is_ahead and 2 * judged.folds_ahead > judged.finished_folds then 'better'
            when judged.is_ahead then 'few_folds'
            when judged.hit_users < {{ least_hits }} then 'few_users'
            when judged.is_behind and doubts.missing_share > 0 and judged.difference_with_lists >= 0
                then 'missing_lists'
            when judged.is_behind then 'no_better'
            else 'unclear'
        end as reason
    from judged
    left join {{ ref('int_recaudit__heaviest_user') }} as heaviest on true
    left join {{ ref('int_recaudit__own_doubts') }} as doubts on judged.model = doubts.model
    left join {{ ref('int_recaudit__own_doubts') }} as rival on judged.baseline = rival.model
)

select
    finding,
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

{%- set smallest_fall, far_ratio, far_share = 0.1, 2, 0.15 %}

with falls as (
    select
        trends.*,
        verdicts.baseline,
        trends.earlier_margin - trends.latest_margin as fall,
        {{ smallest_fall }} * verdicts.baseline_score as threshold,
        count(*) over () as models
    from {{ ref('int_recaudit__margin_trends') }} as trends
    inner join {{ ref('recaudit__verdicts') }} as verdicts on trends.model = verdicts.model
),

shrinking as (
    select
        'margin_is_shrinking' as finding,
        model,
        case
            when not is_enough then 'inconclusive'
            when fall >= threshold and models * {{ recaudit.normal_p_value('fall / nullif(standard_error, 0)') }} < 0.05
                then 'holds'
            when fall + {{ recaudit.z_95() }} * standard_error < threshold then 'does_not_hold'
            else 'inconclusive'
        end as verdict,
        fall as value,
        concat(
            printf(
                'The margin of %s over %s in {{ recaudit.primary_label() }} is %+.4f in the latest finished fold, '
                || 'against %+.4f before it',
                model, baseline, latest_margin, earlier_margin
            ),
            {{ recaudit.conclusion(
                'so it is shrinking. Check whether the log or the model has changed, and read fold_scores',
                'so it is holding up',
                'which could be chance'
            ) }}
        ) as message
    from falls
),

-- Rows come in clumps, so a share is taken to be as noisy as one among users can be.
measures as (
    select
        *,
        case
            when measure = 'rows a day'
                then latest > {{ far_ratio }} * earlier_high or {{ far_ratio }} * latest < earlier_low
            else
                greatest(latest - earlier_high, earlier_low - latest)
                > greatest({{ far_share }}, 3 * sqrt(0.25 / nullif(latest_users, 0) + 0.25 / nullif(earlier_users, 0)))
        end as is_far,
        case
            when measure = 'rows a day'
                then printf('has %,.1f rows a day, against %,.1f to %,.1f', latest, earlier_low, earlier_high)
            else printf(
                'has a %s of %.0f%%, against %.0f%% to %.0f%%',
                measure, 100 * latest, 100 * earlier_low, 100 * earlier_high
            )
        end as in_words
    from {{ ref('int_recaudit__log_trends') }}
),

changes as (
    select
        count(*) as measures,
        max(earlier_users) as earlier_users,
        count(*) filter (where is_far) as far_measures,
        {{ recaudit.joined('case when is_far then in_words end', ' before, and ', 'measure') }} as in_words
    from measures
),

changed as (
    select
        'log_has_changed' as finding,
        cast(null as string) as model,
        case
            when measures = 0 then 'not_run'
            when earlier_users < {{ recaudit.least_sample() }} then 'inconclusive'
            when far_measures > 0 then 'holds'
            else 'does_not_hold'
        end as verdict,
        case when measures > 0 then far_measures end as value,
        case verdict
            when 'not_run' then 'To test whether the log has changed, use a backtest with two folds or more.'
            when 'inconclusive' then 'The folds have too few users to tell whether the log has changed.'
            when 'holds'
                then concat(
                    'The log has changed: its latest fold ', in_words,
                    ' before. Unless that is a season or a campaign, check the tracking.'
                )
            else 'The latest fold is like those before it in rows a day, new users and tied times.'
        end as message
    from changes
)

{{ recaudit.stack_model_findings(30, ['shrinking', 'changed']) }}

with winner as (
    select model
    from {{ ref('recaudit__verdicts') }}
    where verdict = 'holds'
    order by score desc, model asc
    limit 1
),

winners as (
    select model from winner
    union distinct
    select candidate as model from {{ ref('int_recaudit__decision') }}
    where choice = 'candidate'
),

weak_slices as (
    select
        'loses_in_a_slice' as finding,
        winners.model,
        case when losses.losses > 0 then 'holds' when losses.slices > 0 then 'does_not_hold' else 'inconclusive' end
            as verdict,
        losses.losses as value,
        case
            when losses.losses > 0
                then printf(
                    '%s loses to %s where %s. Consider serving that baseline there; slice_scores has the rest.',
                    winners.model, verdicts.baseline, losses.in_words
                )
            else printf(
                '%s clearly loses to %s in none of the %d slices with {{ recaudit.least_sample() }} users or more.',
                winners.model, verdicts.baseline, coalesce(losses.slices, 0)
            )
        end as message
    from winners
    inner join {{ ref('recaudit__verdicts') }} as verdicts on winners.model = verdicts.model
    left join {{ ref('int_recaudit__slice_losses') }} as losses on winners.model = losses.model
),

hindsight as (
    select
        'lists_know_the_future' as finding,
        model,
        'holds' as verdict,
        unreleased_share as value,
        printf(
            '%.1f%% of the items that %s lists had no row yet at the time of the case, so it has seen the future. '
            || 'Fit it on the exported history alone or, if it lists new items by their content, '
            || 'name it in recaudit_lists_new_items.',
            100 * unreleased_share, model
        ) as message
    from {{ ref('int_recaudit__own_doubts') }}
    where knows_the_future
)

{{ recaudit.stack_model_findings(20, ['hindsight', 'weak_slices']) }}

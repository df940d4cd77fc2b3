-- The lists that no round proved meet every item that can reach their floor, so they need no proof.
{% call recaudit.storing(['cases', 'unseen']) %}
with bounds as (
    select
        *,
        {{ recaudit.standing('low_score', 'item_key') }} as low_standing,
        {{ recaudit.standing('high_score', 'item_key') }} as high_standing,
        row_number() over (partition by run_key, model_key, batch_us order by low_score desc, item_key asc) as low_rank
    from {{ ref('int_recaudit__deep_bounds') }}
    where high_score > 0
),

-- Whatever a user has seen, k items are left among the best k plus that many.
cases as (
    select
        lists.run_key,
        lists.model_key,
        lists.user_key,
        lists.as_of_us,
        lists.batch_us,
        greatest(lists.floor_standing, coalesce(bounds.low_standing, 0)) as floor_standing
    from {{ ref('int_recaudit__unproven_lists') }} as lists
    left join bounds
        on
            lists.run_key = bounds.run_key
            and lists.model_key = bounds.model_key
            and lists.batch_us = bounds.batch_us
            and lists.hidden_items + {{ recaudit.max_k() }} = bounds.low_rank
),

batches as (
    select
        run_key,
        model_key,
        batch_us,
        min(floor_standing) as floor_standing
    from cases
    group by run_key, model_key, batch_us
),

in_reach as (
    select bounds.*
    from bounds
    semi join batches
        on
            bounds.run_key = batches.run_key
            and bounds.model_key = batches.model_key
            and bounds.batch_us = batches.batch_us
            and bounds.high_standing >= batches.floor_standing
),

met as (
    select
        in_reach.*,
        cases.user_key,
        cases.as_of_us
    from in_reach
    inner join cases
        on
            in_reach.run_key = cases.run_key
            and in_reach.model_key = cases.model_key
            and in_reach.batch_us = cases.batch_us
            and in_reach.high_standing >= cases.floor_standing
),

unseen as (
    {{ recaudit.unseen('met', 'cases') }}
),

floors as (
    {{ recaudit.floors('unseen') }}
)

select
    unseen.run_key,
    unseen.model_key,
    unseen.user_key,
    unseen.as_of_us,
    unseen.item_key,
    unseen.start_score,
    unseen.moves
from unseen
inner join floors
    on unseen.run_key = floors.run_key and unseen.model_key = floors.model_key and unseen.user_key = floors.user_key
where unseen.high_standing >= floors.floor_standing
{% endcall %}

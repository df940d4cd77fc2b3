{{ config(alias='receptive_fields') }}

{%- set stage_size, stages = recaudit.setting('stage_size'), recaudit.setting('stages') %}

with stages as (
    select cast(stage as int) as stage
    from (select {{ recaudit.explode(recaudit.series(1, stages)) }} as stage) as numbers
),

users as (
    select
        coalesce(cohort, 'all') as cohort,
        count(*) as users
    from {{ ref('int_recaudit__users') }}
    where interactions >= {{ stage_size * stages }}
    group by rollup (cohort)
    having count(*) > 0
),

cohort_items as (
    select *
    from {{ ref('int_recaudit__cohort_items') }}
    where chance_in_one_stage > 0
),

memberships as (
    select
        cohort_items.cohort,
        stages.stage,
        (cohort_items.stage_bits >> (stages.stage - 1)) % 2 = 1 as in_stage,
        ((cohort_items.stage_bits * 2) >> (stages.stage - 1)) % 2 = 1 as in_previous
    from cohort_items
    cross join stages
),

pools as (
    select
        cohort,
        stage,
        count(*) filter (where in_stage) as items,
        count(*) filter (where in_stage and in_previous) as shared_items,
        count(*) filter (where in_stage or in_previous) as united_items
    from memberships
    group by cohort, stage
),

-- In random order no stage differs from another.
random_order as (
    select
        cohort,
        sum(chance_in_one_stage) as items,
        sum(chance_in_either_of_two_stages) as united_items
    from cohort_items
    group by cohort
)

select
    pools.cohort,
    pools.stage,
    (pools.stage - 1) * {{ stage_size }} + 1 as first_position,
    pools.stage * {{ stage_size }} as last_position,
    users.users,
    pools.items,
    round(random_order.items, 6) as random_order_items,
    case when pools.stage > 1 then pools.shared_items / pools.united_items end as iou_with_previous,
    case
        when pools.stage > 1 then abs(round(2 * random_order.items / random_order.united_items - 1, 10))
    end as random_order_iou
from pools
inner join users on pools.cohort = users.cohort
inner join random_order on pools.cohort = random_order.cohort
order by pools.cohort != 'all', pools.cohort, pools.stage

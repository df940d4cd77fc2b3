{%- set day = recaudit.duration_to_us('1 day') %}

with targets as (
    select
        targets.run_key,
        targets.case_key,
        targets.user_key,
        targets.item_key,
        case
            when cases.as_of_us - items.released_us < {{ day }} then 'under a day'
            when cases.as_of_us - items.released_us < {{ 7 * day }} then 'under a week'
            when cases.as_of_us - items.released_us < {{ 30 * day }} then 'under 30 days'
            when cases.as_of_us - items.released_us < {{ 365 * day }} then 'under a year'
            else 'older'
        end as item_age,
        case when head.item_key is null then 'tail' else 'head' end as item_popularity
    from {{ ref('int_recaudit__targets') }} as targets
    inner join {{ ref('int_recaudit__cases') }} as cases
        on targets.run_key = cases.run_key and targets.case_key = cases.case_key
    inner join {{ ref('int_recaudit__items') }} as items on targets.item_key = items.item_key
    left join {{ ref('int_recaudit__head_items') }} as head
        on cases.run_key = head.run_key and cases.fold_key = head.fold_key and targets.item_key = head.item_key
    where {{ recaudit.is_main('targets.run_key') }}
),

sliced as (
    select
        targets.run_key,
        targets.case_key,
        targets.user_key,
        targets.item_key,
        slices.dimension,
        slices.value
    from targets
    inner join {{ ref('int_recaudit__case_slices') }} as slices on targets.case_key = slices.case_key
    {% for dimension in ['item_age', 'item_popularity'] %}
        union all
        select
            run_key,
            case_key,
            user_key,
            item_key,
            '{{ dimension }}' as dimension,
            {{ dimension }} as value
        from targets
    {% endfor %}
)

select
    *,
    concat(cast(length(dimension) as string), ':', dimension, value) as target_kind,
    count(*) over (partition by case_key, dimension, value) as targets
from sliced

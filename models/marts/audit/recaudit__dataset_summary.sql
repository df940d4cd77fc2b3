{{ config(alias='dataset_summary') }}

{%- set interactions = ref('int_recaudit__interactions') %}

with users as (
    select * from {{ ref('int_recaudit__users') }}
),

catalogue as (
    select * from {{ ref('stg_recaudit__items') }}
),

-- Unless repeats are kept only staging still has them, and only for users who lost a row on the way.
possible_repeaters as (
    select
        users.user_key,
        users.user_id
    from users
    inner join {{ ref('int_recaudit__user_keys') }} as user_keys on users.user_key = user_keys.user_key
    where user_keys.input_rows > users.interactions
),

visits as (
    {% if recaudit.setting('repeats') == 'keep' %}
        select
            user_key,
            item_key,
            occurred_us
        from {{ interactions }}
    {% else %}
        select distinct
            possible_repeaters.user_key,
            items.item_key,
            log.occurred_us
        from {{ ref('stg_recaudit__log') }} as log
        inner join possible_repeaters on log.user_id = possible_repeaters.user_id
        inner join {{ ref('int_recaudit__items') }} as items on log.item_id = items.item_id
        where log.dropped_by is null
    {% endif %}
),

comebacks as (
    select
        user_key,
        count(*) - count(distinct item_key) as comebacks
    from visits
    group by user_key
),

user_totals as (
    select
        coalesce(users.cohort, 'all') as cohort,
        count(*) as users,
        cast(sum(users.interactions) as bigint) as interactions,
        median(users.interactions) as median_per_user,
        min(users.first_us) as first_us,
        max(users.last_us) as last_us,
        coalesce(sum(comebacks.comebacks), 0) as comebacks
    from users
    left join comebacks on users.user_key = comebacks.user_key
    group by rollup (users.cohort)
),

item_totals as (
    select
        cohort_items.cohort,
        count(*) as items,
        count(catalogue.item_id) as catalogued_items,
        sum(case when {{ recaudit.element('catalogue.genres', 1) }} is null then 0 else cohort_items.interactions end)
            as rows_with_genres
    from {{ ref('int_recaudit__cohort_items') }} as cohort_items
    inner join {{ ref('int_recaudit__items') }} as items on cohort_items.item_key = items.item_key
    left join catalogue on items.item_id = catalogue.item_id
    group by cohort_items.cohort
)

select
    user_totals.cohort,
    user_totals.users,
    item_totals.items,
    user_totals.interactions,
    user_totals.interactions / user_totals.users as mean_per_user,
    user_totals.interactions / item_totals.items as mean_per_item,
    user_totals.median_per_user,
    {{ recaudit.to_timestamp('user_totals.first_us') }} as first_at,
    {{ recaudit.to_timestamp('user_totals.last_us') }} as last_at,
    user_totals.comebacks / (
        user_totals.interactions {{ '' if recaudit.setting('repeats') == 'keep' else '+ user_totals.comebacks' }}
    ) as comeback_share,
    item_totals.catalogued_items,
    item_totals.catalogued_items / item_totals.items as catalogued_share,
    item_totals.rows_with_genres / user_totals.interactions as genre_row_share
from user_totals
inner join item_totals on user_totals.cohort = item_totals.cohort
order by user_totals.cohort != 'all', user_totals.cohort

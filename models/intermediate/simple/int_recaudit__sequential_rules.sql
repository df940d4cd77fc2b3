-- The items that follow the case's last one, each by the sum of 1 / d over the rows d after it.
-- Every distance divides the unit, so weights are whole numbers and ties are ties.
{%- set reach, unit = 10, 2520 %}

with requests as (
    {{ recaudit.requests_for('sequential_rules') }}
),

steps as (
    select
        counted.run_key,
        counted.user_key,
        counted.item_key,
        counted.occurred_us,
        counted.user_position,
        row_number() over (partition by counted.run_key, counted.user_key order by counted.read_order) as step
    from {{ ref('int_recaudit__run_rows') }} as counted
    semi join requests on counted.run_key = requests.run_key
    where counted.is_counted
),

last_items as (
    select
        requests.run_key,
        requests.case_key,
        max_by(steps.item_key, steps.step) as last_item_key
    from steps
    inner join requests on steps.run_key = requests.run_key and steps.user_key = requests.user_key
    where steps.user_position <= requests.history_end
    group by requests.run_key, requests.case_key
),

asked as (
    select
        requests.*,
        last_items.last_item_key
    from requests
    inner join last_items on requests.run_key = last_items.run_key and requests.case_key = last_items.case_key
),

asked_rules as (
    select distinct
        asked.run_key,
        asked.fold_key,
        asked.last_item_key,
        folds.learns_until_us
    from asked
    inner join {{ ref('int_recaudit__folds') }} as folds
        on asked.run_key = folds.run_key and asked.fold_key = folds.fold_key
),

reaches as (
    select
        steps.*,
        {{ recaudit.explode(recaudit.series(1, reach)) }} as distance
    from steps
    semi join asked_rules on steps.run_key = asked_rules.run_key and steps.item_key = asked_rules.last_item_key
),

rules as (
    select
        asked_rules.run_key,
        asked_rules.fold_key,
        asked_rules.last_item_key,
        followers.item_key,
        sum({{ recaudit.divide_whole(unit, 'reaches.distance') }}) as weight
    from reaches
    inner join steps as followers
        on
            reaches.run_key = followers.run_key
            and reaches.user_key = followers.user_key
            and reaches.step + reaches.distance = followers.step
    inner join asked_rules on reaches.run_key = asked_rules.run_key and reaches.item_key = asked_rules.last_item_key
    where followers.occurred_us < asked_rules.learns_until_us
    group by asked_rules.run_key, asked_rules.fold_key, asked_rules.last_item_key, followers.item_key
),

ranked as (
    select
        *,
        row_number() over (partition by run_key, fold_key, last_item_key order by weight desc, item_key asc) as place
    from rules
),

lists as (
    {{ recaudit.unseen_lists('asked', 'ranked', ['run_key', 'fold_key', 'last_item_key']) }}
)

select * from lists

{{ config(post_hook="{{ recaudit.require_cases(this) }}") }}

{%- set split = recaudit.setting('split') %}

with tested_users as (
    select
        run_key,
        user_key,
        min(occurred_us) as first_test_us,
        count(distinct item_key) as targets
    from {{ ref('int_recaudit__test_rows') }}
    group by run_key, user_key
),

histories as (
    select
        run_key,
        user_key,
        count(*) as seen_rows
    from {{ ref('int_recaudit__run_rows') }}
    where is_seen
    group by run_key, user_key
)

select
    tested_users.run_key,
    tested_users.user_key,
    {% if split == 'global_time' -%}
        case when cuts.splits_anew then tested_users.first_test_us else cuts.test_from end as as_of_us,
    {%- else -%}
        tested_users.first_test_us as as_of_us,
    {%- endif %}
    tested_users.targets,
    histories.seen_rows
from tested_users
inner join histories on tested_users.run_key = histories.run_key and tested_users.user_key = histories.user_key
inner join {{ ref('int_recaudit__cuts') }} as cuts
    on tested_users.run_key = cuts.run_key and tested_users.user_key = cuts.user_key
{% if split != 'global_time' -%}
    where {{ recaudit.lies_between('first_test_us', 'first_test_us', 'test_from', 'test_until') }}
{%- endif %}

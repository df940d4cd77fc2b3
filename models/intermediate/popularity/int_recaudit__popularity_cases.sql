-- One row per list to make. `most_pop` ignores time, so all its lists are given time 0.
-- Cases that follow each other within a tenth of a period form a batch. Each has a seat there: one bit of a number.
{%- set seats = 63 %}
{%- set most_pop = recaudit.baseline_key('most_pop') %}
{%- set model_keys = [] %}
{%- for model in recaudit.shared_baselines() %}
    {%- do model_keys.append(recaudit.baseline_key(model)) %}
{%- endfor %}

with models as (
    select {{ recaudit.explode(recaudit.array(model_keys)) }} as model_key
),

sliced as (
    select
        *,
        {{ recaudit.time_bucket('as_of_us', recaudit.period_us() // 10) }} as slice_key
    from {{ ref('int_recaudit__cases') }}
),

busy_slices as (
    select distinct
        run_key,
        slice_key
    from sliced
),

queued as (
    select
        sliced.*,
        previous.slice_key is null as follows_lull,
        row_number() over (
            partition by sliced.run_key, sliced.slice_key order by sliced.as_of_us, sliced.user_key
        ) - 1 as place
    from sliced
    left join busy_slices as previous on sliced.run_key = previous.run_key and sliced.slice_key - 1 = previous.slice_key
),

-- After a lull scores may grow from nothing, so batches start small to keep their bounds tight.
batched as (
    select
        *,
        slice_key * {{ 2 ** 32 }} + case
            when follows_lull and place < {{ seats }} then -1 - {{ recaudit.tier_of('place + 1') }}
            else {{ recaudit.divide_whole('place', seats) }}
        end as batch_key,
        cast(1 as bigint) << cast(place % {{ seats }} as int) as seat
    from queued
),

asked as (
    select
        batched.run_key,
        models.model_key,
        batched.user_key,
        case when models.model_key = {{ most_pop }} then 0 else batched.as_of_us end as as_of_us,
        {{ 'batched.seen_rows' if recaudit.setting('exclude_seen') else 0 }} as hidden_items,
        batched.batch_key,
        batched.seat
    from batched
    inner join {{ ref('int_recaudit__runs') }} as runs on batched.run_key = runs.run_key
    inner join models on runs.experiment = 'none' or (models.model_key = {{ most_pop }} and not runs.order_only)
)

select
    *,
    {{ recaudit.period_of('as_of_us') }} as period_key
from asked

{{ config(materialized=recaudit.view()) }}

select
    run_key,
    model,
    case_key,
    rank,
    item_key,
    cast(null as string) as unknown_item_id
from {{ ref('int_recaudit__popularity_lists') }}

union all

select
    run_key,
    model,
    case_key,
    rank,
    item_key,
    cast(null as string) as unknown_item_id
from {{ ref('int_recaudit__learned_lists') }}

union all

select
    {{ recaudit.main_run_key() }} as run_key,
    model,
    case_key,
    rank,
    item_key,
    unknown_item_id
from {{ ref('int_recaudit__own_lists') }}
where rank <= {{ recaudit.max_k() }}

union all

select
    {{ recaudit.main_run_key() }} as run_key,
    model,
    -case_key as case_key,
    unseen_rank as rank,
    item_key,
    unknown_item_id
from {{ ref('int_recaudit__own_lists') }}
where unseen_rank <= {{ recaudit.max_k() }} and {{ recaudit.asks_again() | lower }}

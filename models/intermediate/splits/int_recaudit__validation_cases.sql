with cases as (
    select * from {{ ref('int_recaudit__replayed_cases') }}
    union all
    select * from {{ ref('int_recaudit__held_out_cases') }}
),

sampled as (
    select *
    from cases
    where fold_key = 0
    qualify row_number() over (
        partition by run_key order by {{ recaudit.seeded_hash(recaudit.setting('seed'), ["'validation'", 'case_id']) }}
    ) <= 5000
)

select
    run_key,
    case_key,
    fold_key,
    user_key,
    as_of_us,
    history_end,
    {{ 'history_rows' if recaudit.setting('exclude_seen') else 0 }} as hidden_items,
    targets,
    count(*) over (partition by run_key, user_key) as user_cases
from sampled

{{ config(materialized=recaudit.view()) }}

-- The definitions join every case to every row, so this takes as many cases as make a million pairs: all of a tiny
-- log, and none of a large one.
with log_size as (
    select count(*) as interactions from {{ ref('int_recaudit__interactions') }}
),

cases as (
    select cases.*
    from {{ ref('int_recaudit__cases') }} as cases
    cross join log_size
    where {{ recaudit.is_main('cases.run_key') }} and log_size.interactions <= 1e6
    qualify row_number() over (order by cases.case_id) * log_size.interactions <= 1e6
),

moments as (
    select
        cases.run_key,
        cases.case_key,
        cases.as_of_us,
        folds.learns_until_us,
        chosen.window_us
    from cases
    inner join {{ ref('int_recaudit__folds') }} as folds
        on cases.run_key = folds.run_key and cases.fold_key = folds.fold_key
    inner join {{ ref('int_recaudit__chosen_windows') }} as chosen on cases.run_key = chosen.run_key
),

counted_rows as {{ recaudit.inlined() }} (
    select * from {{ ref('int_recaudit__run_rows') }}
    where {{ recaudit.is_main('run_key') }} and is_counted
),

hidden as (
    select
        cases.case_key,
        counted_rows.item_key
    from counted_rows
    inner join cases on counted_rows.user_key = cases.user_key and counted_rows.user_position <= cases.history_end
    where {{ recaudit.setting('exclude_seen') | lower }}
),

unseen_scores as (
    select scores.*
    from ({{ recaudit.defined_scores('moments', 'counted_rows') }}) as scores
    anti join hidden on scores.case_key = hidden.case_key and scores.item_key = hidden.item_key
),

both_ways as (
    select
        model,
        case_key,
        rank,
        item_key
    from ({{ recaudit.defined_lists('unseen_scores') }}) as defined
    union all
    select
        lists.model,
        lists.case_key,
        lists.rank,
        lists.item_key
    from {{ ref('int_recaudit__popularity_lists') }} as lists
    semi join cases on lists.run_key = cases.run_key and lists.case_key = cases.case_key
)

select both_ways.*
from both_ways
semi join {{ ref('int_recaudit__models') }} as models
    on both_ways.model = models.model and models.is_asked and models.made_by = 'counts'
group by both_ways.model, both_ways.case_key, both_ways.rank, both_ways.item_key
having count(*) != 2

-- Which own list each case gets. A list that no case gets stays, so that it can be counted.
with cases as (
    select
        cases.*,
        users.user_id
    from {{ ref('int_recaudit__cases') }} as cases
    inner join {{ ref('int_recaudit__users') }} as users on cases.user_key = users.user_key
    where {{ recaudit.is_main('cases.run_key') }} and {{ recaudit.has_own_lists() | lower }}
),

case_names as (
    select
        *,
        true as is_by_case,
        case_id as list_id
    from cases
    union all
    select
        *,
        false as is_by_case,
        user_id as list_id
    from cases
),

-- A list that was shown at the very time of a case may have been its answer, so it counts from just after.
timed_lists as (
    select distinct
        given.model,
        given.matched_by,
        given.list_id,
        given.as_of_us,
        given.as_of_us + case when models.is_served then 1 else 0 end as from_us
    from {{ ref('int_recaudit__given_lists') }} as given
    inner join {{ ref('int_recaudit__own_models') }} as models on given.model = models.model
),

lists as (
    select
        *,
        lead(from_us) over (partition by model, list_id order by from_us) as replaced_us
    from timed_lists
)

select
    lists.model,
    lists.matched_by,
    lists.list_id,
    lists.as_of_us,
    case_names.case_key,
    case_names.fold_key,
    case_names.user_key,
    case_names.history_end
from lists
left join case_names
    on
        lists.list_id = case_names.list_id
        and (lists.matched_by = 'case_id') = case_names.is_by_case
        and coalesce(lists.from_us, -{{ recaudit.never() }}) <= case_names.as_of_us
        and coalesce(lists.replaced_us, {{ recaudit.never() }}) > case_names.as_of_us

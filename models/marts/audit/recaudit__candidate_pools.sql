{{ config(alias='candidate_pools') }}

select
    cohort,
    count(*) filter (where first_rows > 0) as first_items,
    count(*) filter (where last_rows > 0) as last_items,
    count(*) as all_items
from {{ ref('int_recaudit__cohort_items') }}
group by cohort
order by cohort != 'all', cohort

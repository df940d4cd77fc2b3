{{ config(alias='findings') }}

with findings as (
    select * from {{ ref('int_recaudit__findings_models') }}
    union all
    select * from {{ ref('int_recaudit__findings_own') }}
    union all
    select * from {{ ref('int_recaudit__findings_trends') }}
    union all
    select * from {{ ref('int_recaudit__findings_split') }}
    union all
    select * from {{ ref('int_recaudit__findings_popularity') }}
    union all
    select * from {{ ref('int_recaudit__findings_log') }}
    union all
    select * from {{ ref('int_recaudit__findings_stages') }}
    union all
    select * from {{ ref('int_recaudit__findings_experiments') }}
)

select
    row_number() over (order by finding_order asc, finding desc, model asc) as finding_order,
    finding,
    model,
    verdict,
    value,
    message
from findings
order by 1

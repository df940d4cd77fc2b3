select
    target_kind,
    dimension,
    value,
    user_key,
    count(distinct case_key) as cases
from {{ ref('int_recaudit__slice_targets') }}
group by target_kind, dimension, value, user_key

{{ config(alias='model_names', materialized='view') }}

select
    model,
    in_words
from {{ ref('int_recaudit__model_names') }}

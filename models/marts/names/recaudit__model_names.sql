{{ config(alias='model_names', materialized=recaudit.view()) }}

select
    model,
    in_words
from {{ ref('int_recaudit__model_names') }}

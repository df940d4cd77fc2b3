{{ config(alias='builds', materialized=recaudit.view()) }}

-- depends_on: {{ ref('int_recaudit__this_build') }}
{{ recaudit.builds_in(recaudit.history()) }}

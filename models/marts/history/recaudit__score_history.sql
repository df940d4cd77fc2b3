{{ config(alias='score_history', materialized=recaudit.view()) }}

-- depends_on: {{ ref('int_recaudit__this_build') }}
{{ recaudit.scores_in(recaudit.history()) }}

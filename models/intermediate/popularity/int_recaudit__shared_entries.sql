{{ config(materialized=recaudit.view()) }}

{{ recaudit.list_entries(ref('int_recaudit__shared_lists')) }}

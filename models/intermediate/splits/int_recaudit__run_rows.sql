{{ config(materialized=recaudit.view()) }}

{%- set split_rows = ref('int_recaudit__split_rows') %}
{%- set runs, removed_rows = ref('int_recaudit__runs'), ref('int_recaudit__removed_rows') %}
{%- set draw = recaudit.seeded_draw('runs.seed', ["'shuffle'", 'logged.user_key', 'logged.user_position']) %}

-- The log as each run sees it. Models learn from the rows with `is_counted`, and a case has seen its user's rows
-- with `is_seen` up to its `history_end`.
{% if recaudit.setting('experiments') %}
    select
        logged.run_key,
        logged.split,
        logged.models,
        logged.is_unchanged,
        logged.user_key,
        logged.item_key,
        logged.occurred_us,
        logged.user_position,
        logged.instant_first,
        logged.instant_last,
        -- A shuffle's draws are negative, so that validation rows stay after the training rows.
        case
            when runs.models = 'ordered' and logged.part = 'train' then -{{ draw }} else logged.user_position
        end as read_order,
        case when removed.run_key is not null then 'removed' else logged.part end as part,
        logged.is_known and removed.run_key is null as is_counted,
        logged.is_known and (removed.run_key is null or {{ recaudit.setting('mask_removed') | lower }}) as is_seen
    from {{ split_rows }} as logged
    inner join {{ runs }} as runs on logged.run_key = runs.run_key
    left join {{ removed_rows }} as removed
        on
            logged.run_key = removed.run_key
            and logged.user_key = removed.user_key
            and logged.user_position = removed.user_position
{% else %}
    select
        *,
        cast(user_position as bigint) as read_order,
        is_known as is_counted,
        is_known as is_seen
    from {{ split_rows }}
{% endif %}

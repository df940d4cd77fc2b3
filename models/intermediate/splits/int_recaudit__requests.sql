{{ config(materialized=recaudit.view()) }}

-- Where lists may hold seen items, a case is asked again for unseen ones alone, under its key negated.
{% for sign in [1, -1] %}
    select
        cases.run_key,
        {{ sign }} * cases.case_key as case_key,
        cases.fold_key,
        cases.user_key,
        cases.as_of_us,
        cases.history_end,
        {{ 'cases.history_rows' if sign < 0 or recaudit.setting('exclude_seen') else 0 }} as hidden_items
    from {{ ref('int_recaudit__cases') }} as cases
    {% if sign < 0 %}
        semi join {{ ref('int_recaudit__runs') }} as runs on cases.run_key = runs.run_key and runs.is_unchanged
        where {{ recaudit.asks_again() | lower }}
    {% else %}
        union all
    {% endif %}
{% endfor %}

{%- set minute = recaudit.duration_to_us('1 minute') %}
{%- set hour, day = 60 * minute, 24 * 60 * minute %}

with first_rows as (
    select
        case_rows.case_key,
        min_by(details.segments, case_rows.user_position) as segments
    from {{ ref('int_recaudit__case_rows') }} as case_rows
    inner join {{ ref('int_recaudit__row_details') }} as details
        on
            case_rows.user_key = details.user_key
            and case_rows.item_key = details.item_key
            and case_rows.occurred_us = details.occurred_us
    where {{ recaudit.is_main('case_rows.run_key') }}
    group by case_rows.case_key
),

cases as (
    select
        cases.run_key,
        cases.case_key,
        first_rows.segments,
        case
            when cases.history_rows < 2 then '1 row'
            when cases.history_rows < 5 then '2 to 4 rows'
            when cases.history_rows < 20 then '5 to 19 rows'
            when cases.history_rows < 100 then '20 to 99 rows'
            else '100 rows or more'
        end as history_length,
        case
            when cases.as_of_us - cases.history_last_us < {{ minute }} then 'under a minute'
            when cases.as_of_us - cases.history_last_us < {{ hour }} then 'under an hour'
            when cases.as_of_us - cases.history_last_us < {{ day }} then 'under a day'
            else 'longer'
        end as gap,
        case when users.first_us < folds.learns_until_us then 'known' else 'new' end as user_status
    from {{ ref('int_recaudit__cases') }} as cases
    inner join {{ ref('int_recaudit__users') }} as users on cases.user_key = users.user_key
    inner join {{ ref('int_recaudit__folds') }} as folds
        on cases.run_key = folds.run_key and cases.fold_key = folds.fold_key
    left join first_rows on cases.case_key = first_rows.case_key
    where {{ recaudit.is_main('cases.run_key') }}
)

{% for dimension in recaudit.setting('segments') + ['history_length', 'gap', 'user_status'] %}
    select
        run_key,
        case_key,
        {{ recaudit.literal(dimension) }} as dimension,
        {% if loop.revindex > 3 -%}
            coalesce({{ recaudit.element('segments', loop.index) }}, '(missing)') as value
        {%- else -%}
            {{ dimension }} as value
        {%- endif %}
    from cases
    {{ 'union all' if not loop.last }}
{% endfor %}

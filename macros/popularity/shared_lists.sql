{# A query: one part, from 0, of the lists of the baselines that count everyone's rows. #}
{% macro shared_lists(part) %}
    {%- set lists = ref('int_recaudit__popularity_cases') %}
    {%- set parts = recaudit.parts_of(lists) %}
    {%- set some_lists %}(select * from {{ lists }} where abs(batch_key) % {{ parts }} = {{ part }}){% endset %}
{{ recaudit.exact_lists(some_lists if parts > 1 else lists, ref('int_recaudit__period_bounds'), ['window', 'decay']) }}
{% endmacro %}


{% macro add_later_shared_lists() %}
    {% for part in range(1, recaudit.parts_of(ref('int_recaudit__popularity_cases'))) %}
        {% do run_query('insert into ' ~ this ~ ' ' ~ recaudit.shared_lists(part)) %}
    {% endfor %}
{% endmacro %}

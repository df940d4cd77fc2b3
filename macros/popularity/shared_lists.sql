{# A query: one of so many parts, from 0, of the lists of the baselines that count everyone's rows. #}
{% macro shared_lists(part, parts) %}
    {%- set lists = ref('int_recaudit__popularity_cases') %}
    {%- set some_lists %}(select * from {{ lists }} where abs(batch_key) % {{ parts }} = {{ part }}){% endset %}
{{ recaudit.exact_lists(some_lists if parts > 1 else lists, ref('int_recaudit__period_bounds')) }}
{% endmacro %}


{% macro add_later_shared_lists() %}
    {% set parts = recaudit.parts_of(ref('int_recaudit__popularity_cases')) %}
    {% for part in range(1, parts) %}
        {% do run_query('insert into ' ~ this ~ ' ' ~ recaudit.shared_lists(part, parts)) %}
    {% endfor %}
{% endmacro %}

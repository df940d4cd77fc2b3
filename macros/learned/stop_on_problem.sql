{# An exception in a Python model is printed under a traceback, so int_recaudit__fits returns its message as a row. #}
{% macro stop_on_problem(fits) %}
    {% set found = recaudit.first_row('select max(problem) from ' ~ fits) %}
    {% if found and found[0] %}
        {{ recaudit.fail(found[0]) }}
    {% endif %}
{% endmacro %}

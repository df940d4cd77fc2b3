{% macro spark__has_read_delimited() %}
    {{ return(recaudit.spark_text_view('log') == 'recaudit_log_csv') }}
{% endmacro %}


{# Spark keeps no record of the lines that it left out, so this reads the files again. #}
{% macro spark__check_malformed_lines(name) %}
    {% set view = recaudit.spark_text_view(name) %}
    {% if not view %}
        {{ return('') }}
    {% endif %}
    {% set spec = recaudit.input_spec(name) %}
    {% set malformed = view ~ " where regexp_like(recaudit_malformed, '[^\\\\s,;|\\\\x1a]')" %}
    {# Spark refuses a query that reads no other column. #}
    {% set other = 'count(' ~ recaudit.identifier(recaudit.column_types(view) | first) ~ ')' %}
    {% set lines, example, _ = run_query(
        'select count(*), min(left(recaudit_malformed, 200)), ' ~ other ~ ' from ' ~ malformed
    ).rows[0] %}
    {% if lines and not (name == 'log' and recaudit.setting('skip_bad_rows')) %}
        {{ recaudit.fail('In ' ~ spec.label ~ ', ' ~ lines ~ ' lines are malformed, such as: ' ~ example
            ~ '\nCorrect the file, or set recaudit_' ~ spec.read_options ~ ': {multiline: true} if a value spans lines'
            ~ (', or leave such lines out with recaudit_skip_bad_rows: true' if name == 'log' else '') ~ '.') }}
    {% endif %}
    {{ return('insert into ' ~ this ~ " (left_out_for) select 'Their lines are malformed.' from range(" ~ lines ~ ')' if lines else '') }}
{% endmacro %}


{# The view through which an input was read, if it is delimited text or JSON. #}
{% macro spark_text_view(name) %}
    {% set views = run_query("show views like 'recaudit_" ~ name ~ "_csv|recaudit_" ~ name ~ "_json'") %}
    {{ return(views.rows[0][1] if views.rows and recaudit.setting(recaudit.input_spec(name).files) else none) }}
{% endmacro %}

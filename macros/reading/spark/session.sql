{# The session's zone is left alone, since other models share it: times are read without it. #}
{% macro spark__prepare_session() %}
{% endmacro %}


{% macro spark__column_types(rows) %}
    {% set described = run_query('describe query select * from ' ~ rows) %}
    {{ return(dict(zip(described.columns[0], described.columns[1] | map('upper')))) }}
{% endmacro %}


{% macro spark__identifier(name) -%}
    `{{ name | replace('`', '``') }}`
{%- endmacro %}


{% macro spark__raise_error(message) -%}
    raise_error({{ message }})
{%- endmacro %}


{# Sorts as a row number would, without sending every row through one task to count them. #}
{% macro spark__input_position() -%}
    struct(input_file_name() as file, input_file_block_start() as block, monotonically_increasing_id() as line)
{%- endmacro %}

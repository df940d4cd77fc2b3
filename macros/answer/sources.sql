{# What the answer calls an input: its file or its table. None if it wasn't given. #}
{% macro source_text(name) %}
    {% set spec = recaudit.input_spec(name) %}
    {% set files = recaudit.storable_setting(spec.files) %}
    {# Where recaudit.audit() writes a DataFrame. #}
    {% if files and modules.re.search('\\.inputs[/\\\\]\\w+\\.parquet$', files) %}
        {{ return('a table passed from Python') }}
    {% endif %}
    {{ return(files or recaudit.storable_setting(spec.relation)) }}
{% endmacro %}

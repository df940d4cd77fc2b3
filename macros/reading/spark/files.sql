{# Only a view can be given the columns of a text file. It lasts as long as the session. #}
{% macro spark_reader(view, format, options, columns=none) %}
    {% set sql %}
        create or replace temporary view {{ view }}
        {% if columns %}({% for name in columns %}{{ recaudit.identifier(name) }} string{{ ', ' if not loop.last }}{% endfor %}){% endif %}
        using {{ format }} options {{ recaudit.spark_options(options) }}
    {% endset %}
    {% do run_query(sql) %}
    {{ return(view) }}
{% endmacro %}


{% macro spark_options(options) -%}
    ({% for name, value in options.items() %}{{ recaudit.literal(name) }} = {{ recaudit.literal(value) }}{{ ', ' if not loop.last }}{% endfor %})
{%- endmacro %}


{# Each input has views of its own, since the models that read them run at once. #}
{% macro spark__open_files(pattern, given, spec) %}
    {% set prefix = 'recaudit_' ~ spec.name ~ '_' %}
    {% set listing = recaudit.spark_reader(prefix ~ 'files', 'binaryFile', {'path': pattern}) %}
    {% set first_file, file_count = run_query('select min(path), count(*) from ' ~ listing).rows[0] %}
    {% if not file_count %}
        {{ recaudit.fail('No file at ' ~ pattern ~ ' (recaudit_' ~ spec.files ~ ') has any content. Check the path.') }}
    {% endif %}
    {% set format = recaudit.file_format(first_file) %}
    {# The post-hooks tell the format by the view that exists. #}
    {% for stale in ('csv', 'json') %}
        {% do run_query('drop view if exists ' ~ prefix ~ stale) %}
    {% endfor %}
    {% if format == 'csv' %}
        {% set options, names = recaudit.spark_delimited_options(prefix ~ 'top', first_file, file_count, given, spec) %}
        {% set types = dict.fromkeys(names, 'STRING') %}
    {% else %}
        {% set options = dict({'mergeSchema': true, 'mode': 'dropmalformed', 'primitivesAsString': true}, **given) %}
        {% set types = recaudit.column_types(recaudit.spark_reader(prefix ~ format, format, dict(options, path=pattern))) %}
    {% endif %}
    {% set is_text = format != 'parquet' %}
    {% if is_text %}
        {% do recaudit.spark_reader(prefix ~ format, format, dict(
            options, path=pattern, mode=given.get('mode', 'permissive'), columnNameOfCorruptRecord='recaudit_malformed'
        ), types | list + ['recaudit_malformed']) %}
    {% endif %}

    {# A view hides _metadata, and Databricks has dropped input_file_name(). #}
    {% set rows_with_file -%}
        (select
            {% for name, type in types.items() -%}
                {{ ('to_json(%s) as %s' if is_text and type != 'STRING' else '%s as %s') | format(*[recaudit.identifier(name)] * 2) }},
            {% endfor -%}
            url_decode(replace(recaudit_metadata.file_path, '+', '%2B')) as recaudit_file,
            recaudit_metadata.file_block_start as recaudit_block
        from (
            select *, _metadata from {{ format }}.{{ recaudit.identifier(pattern | replace('${', '$\\{')) }}
            with {{ recaudit.spark_options(options) }}
        ) as files ({% for name in types %}{{ recaudit.identifier(name) }}, {% endfor %}recaudit_metadata))
    {%- endset %}
    {{ return({
        'rows': '(select * from ' ~ prefix ~ format ~ (' where recaudit_malformed is null)' if is_text else ')'),
        'rows_with_file': rows_with_file, 'types': types, 'options': options, 'format': format, 'is_text': is_text,
        'file_count': file_count, 'source': recaudit.literal(pattern),
    }) }}
{% endmacro %}


{% macro spark_delimited_options(view, file, file_count, given, spec) %}
    {% set one_file = {'path': modules.re.sub('([*?\\[\\]{}\\\\])', '\\\\\\1', file), 'encoding': given.get('encoding', 'utf-8')} %}
    {% set lines = recaudit.spark_reader(view, 'csv', dict(one_file, sep='\x02', quote=''), ['line']) %}
    {% set layout = recaudit.text_layout(file, run_query("select coalesce(line, '') from " ~ lines ~ ' limit 30').columns[0] | list, given, spec) %}
    {% if layout.skip or given.skip %}
        {{ recaudit.fail('Spark cannot skip the lines above the table in ' ~ file ~ '. Remove them.') }}
    {% endif %}
    {% set dialect = {'sep': layout.delim, 'quote': layout.quote, 'escape': '"'} %}
    {% set cells = run_query('select * from ' ~ recaudit.spark_reader(view, 'csv', dict(one_file, **dialect)) ~ ' limit 1').rows[0] %}
    {# Pruning would hide a line's missing fields. With line breaks in values a file can't be shared among tasks. #}
    {% set options = dict(
        dialect, header=layout.header, nullValue=given.pop('nullstr', '\\N'), unescapedQuoteHandling='raise_error',
        mode='dropmalformed', columnPruning=false, multiline=spec.name == 'items', enforceSchema=file_count == 1,
    ) %}
    {% set names = given.pop('names', none) %}
    {% do options.update(given) %}
    {{ return((options, recaudit.text_columns(names or cells | map('default', '', true) | list, names or layout.header, file, spec))) }}
{% endmacro %}


{# Sorts as a row number would, without sending every row through one task to count them. #}
{% macro spark__input_position(input) -%}
    struct({{ 'recaudit_file, recaudit_block, ' if input.rows_with_file }}monotonically_increasing_id() as line)
{%- endmacro %}

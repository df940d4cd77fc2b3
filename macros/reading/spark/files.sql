{# Spark takes a reader's options only through a view, which lasts as long as the session. #}
{% macro spark_reader(view, format, options, columns=none) %}
    {% set sql %}
        create or replace temporary view {{ view }}
        {% if columns %}({% for name in columns %}{{ recaudit.identifier(name) }} string{{ ', ' if not loop.last }}{% endfor %}){% endif %}
        using {{ format }}
        options ({% for name, value in options.items() -%}
            {{ recaudit.literal(name) }} {{ recaudit.literal(value) }}{{ ', ' if not loop.last }}
        {%- endfor %})
    {% endset %}
    {% do run_query(sql) %}
    {{ return(view) }}
{% endmacro %}


{% macro spark__open_files(pattern, spec) %}
    {% set listing = recaudit.spark_reader('recaudit_files', 'binaryFile', {'path': pattern}) %}
    {% set first_file, files = run_query('select min(path), count(*) from ' ~ listing).rows[0] %}
    {% if not files %}
        {{ recaudit.fail('No file at ' ~ pattern ~ ' (recaudit_' ~ spec.files ~ ') has any content. Check the path.') }}
    {% endif %}
    {% set format = recaudit.file_format(first_file) %}
    {% set view = 'recaudit_' ~ spec.files ~ '_' ~ format %}
    {# The post-hooks tell the format by the view that exists. #}
    {% for stale in ('csv', 'json') %}
        {% do run_query('drop view if exists recaudit_' ~ spec.files ~ '_' ~ stale) %}
    {% endfor %}
    {% set options = dict(recaudit.given_read_options(spec), path=pattern) %}
    {% if format == 'parquet' %}
        {% do recaudit.spark_reader(view, 'parquet', dict({'mergeSchema': true}, **options)) %}
    {% elif format == 'json' %}
        {% do recaudit.spark_json_reader(view, options) %}
    {% else %}
        {% do recaudit.spark_delimited_reader(view, options, first_file, files > 1, spec) %}
    {% endif %}
    {% set types = recaudit.column_types(view) %}
    {% set whole = ' where recaudit_malformed is null' if types.pop('recaudit_malformed', none) else '' %}
    {% set file = "url_decode(replace(substring_index(input_file_name(), '/', -1), '+', '%2B'))" %}
    {{ return({
        'rows': '(select * from ' ~ view ~ whole ~ ')',
        'types': types,
        'origin': "regexp_replace(" ~ file ~ ", '(?i)[.]\\\\w+([.]gz|[.]zst)?$', '')",
        'is_text': format != 'parquet',
        'options': options,
    }) }}
{% endmacro %}


{# Spark finds the keys. Their values are read as text, as they are in the file. #}
{% macro spark_json_reader(view, options) %}
    {% set keys = recaudit.column_types(recaudit.spark_reader(view, 'json', dict(options, mode='dropmalformed'))) %}
    {% do recaudit.spark_reader(
        view, 'json', dict(options, columnNameOfCorruptRecord='recaudit_malformed'), keys | list + ['recaudit_malformed']
    ) %}
{% endmacro %}


{% macro spark_delimited_reader(view, given_options, first_file, has_more_files, spec) %}
    {% set as_lines = {
        'path': modules.re.sub('([*?\\[\\]{}\\\\])', '\\\\\\1', first_file), 'sep': '\x01', 'quote': '',
        'encoding': given_options.get('encoding', 'utf-8'),
    } %}
    {% set sql = "select coalesce(line, '') from " ~ recaudit.spark_reader(view, 'csv', as_lines, ['line']) ~ ' limit 30' %}
    {% set top = recaudit.top_line(run_query(sql).columns[0] | list, given_options, spec) %}
    {% if top.index or given_options.skip %}
        {{ recaudit.fail('Spark cannot skip the lines above the table in ' ~ first_file ~ '. Remove them.') }}
    {% endif %}
    {% set options = {
        'header': top.is_header, 'sep': given_options.pop('delim', top.separator),
        'quote': '' if top.separator == '::' else '"', 'escape': '"', 'nullValue': given_options.pop('nullstr', '\\N'),
        'unescapedQuoteHandling': 'raise_error', 'columnNameOfCorruptRecord': 'recaudit_malformed',
    } %}
    {# Pruning would hide a line's missing fields. With line breaks in values a file can't be shared among tasks. #}
    {% do options.update(columnPruning=false, multiline=spec.files == 'items', enforceSchema=not has_more_files) %}
    {% do options.update(given_options) %}
    {% set names = options.pop('names', none)
        or (top.cells if options.header else recaudit.assumed_names(top.cells, first_file, spec)) %}
    {% do recaudit.spark_reader(view, 'csv', options, recaudit.distinct_names(names) + ['recaudit_malformed']) %}
{% endmacro %}

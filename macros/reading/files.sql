{# A file or a glob as an input: see open_input(). #}
{% macro open_files(pattern, spec) %}
    {% set options = {} %}
    {% for name, value in recaudit.setting(spec.read_options).items() %}
        {% do options.update({'delim' if name | lower in ('sep', 'separator', 'delimiter') else name | lower: value}) %}
    {% endfor %}
    {{ return(adapter.dispatch('open_files', 'recaudit')(pattern, options, spec)) }}
{% endmacro %}

{% macro default__open_files(pattern, given, spec) %}
    {% set listing = 'select file from glob(%s) order by file' %}
    {% set files = run_query(listing | format(recaudit.literal(recaudit.as_typed(pattern)))).columns[0] | list
        or run_query(listing | format(recaudit.literal(pattern))).columns[0] | list %}
    {% if not files %}
        {{ recaudit.fail('No file matches ' ~ pattern ~ ' (recaudit_' ~ spec.files ~ '). Check the path: a relative one '
            ~ 'starts at the folder that dbt runs in, and a folder needs a pattern, as in logs/*.csv.') }}
    {% endif %}
    {% set format = recaudit.file_format(files[0]) %}
    {% if format == 'csv' %}
        {% set files, options = recaudit.delimited_options(files, given, spec) %}
    {% elif format == 'parquet' %}
        {% set options = dict({'union_by_name': true, 'binary_as_string': true}, **given) %}
    {% else %}
        {% set skips = spec.name == 'log' and recaudit.setting('skip_bad_rows') %}
        {% set options = dict({
            'map_inference_threshold': -1, 'field_appearance_threshold': 0, 'ignore_errors': skips,
            'format': 'newline_delimited' if skips and modules.re.search('(?i)\\.(jsonl|ndjson)\\b', files[0]) else 'auto',
        }, **given) %}
    {% endif %}
    {% set types = options.columns if format == 'csv' and options.columns
        else recaudit.column_types(recaudit.reader(format, files, options)) %}
    {% if format == 'json' %}
        {% do recaudit.fail(pattern ~ ' is empty, or holds no JSON objects. Check the export that made it.') if types | list == ['json'] %}
        {# The types come from a sample, so the values are read as text. #}
        {% do options.update(columns=dict.fromkeys(types, 'VARCHAR')) %}
    {% endif %}
    {% set rows = recaudit.reader(format, files, dict(options, filename='recaudit_file')) %}
    {{ return({
        'rows': rows, 'rows_with_file': rows, 'types': types, 'options': options,
        'format': format, 'is_text': format != 'parquet', 'file_count': files | length,
        'source': 'read_' ~ format ~ '(' ~ recaudit.literal(pattern) ~ ')',
    }) }}
{% endmacro %}


{% macro file_format(file) %}
    {% set extension = modules.re.sub('\\.(gz|zst)$', '', file.lower()).split('.')[-1] %}
    {% if extension in ('xls', 'xlsx', 'ods', 'zip', 'tar', 'tgz', 'bz2', 'xz', '7z', 'pkl', 'feather', 'duckdb') %}
        {{ recaudit.fail(file ~ ' is a .' ~ extension ~ ' file, which recaudit does not read. '
            ~ 'Unpack or save it as CSV, Parquet or JSON Lines; gzip is fine.') }}
    {% endif %}
    {{ return('parquet' if extension in ('parquet', 'pq', 'parq') else 'json' if extension in ('json', 'jsonl', 'ndjson') else 'csv') }}
{% endmacro %}


{# DuckDB takes every path for a pattern, so a[1].csv would be a1.csv. A web address is never one. #}
{% macro as_typed(path) %}
    {{ return(path if modules.re.match('https?://|\\w+://.*\\?.*=', path) else modules.re.sub('([*?[])', '[\\1]', path)) }}
{% endmacro %}


{# With hive_partitioning left on, a folder called user=ann would replace the user of every row. #}
{% macro reader(format, files, options) -%}
    read_{{ format }}([{% for file in files %}{{ recaudit.literal(recaudit.as_typed(file)) }}, {% endfor %}]
    {%- for name, value in dict({'hive_partitioning': false}, **options).items() -%}
        , {{ recaudit.identifier(name) }} = {{ recaudit.option_value(value) }}
    {%- endfor -%}
    )
{%- endmacro %}


{% macro option_value(value) -%}
    {%- if value is mapping -%}
        { {%- for key in value %}{{ recaudit.literal(key) }}: {{ recaudit.option_value(value[key]) }}, {% endfor -%} }
    {%- elif value is sequence and value is not string -%}
        [{% for inner in value %}{{ recaudit.option_value(inner) }}, {% endfor %}]
    {%- else -%}
        {{ value | lower if value is number else recaudit.literal(value) }}
    {%- endif -%}
{%- endmacro %}


{# A value that sorts rows as they are in the input. #}
{% macro default__input_position(input) -%}
    row_number() over ()
{%- endmacro %}


{# Parquet and JSON readers fill a column that a file lacks with nulls, which would drop all of its rows. #}
{% macro check_files_agree(input, spec) %}
    {% if input.format in ('parquet', 'json') and input.file_count > 1 and 'union_by_name' not in recaudit.setting(spec.read_options) %}
        {% set sql %}
            select recaudit_file from {{ input.rows_with_file }} group by recaudit_file
            having {% for name in input.roles.values() %}count({{ recaudit.identifier(name) }}) = 0 or {% endfor %}false
            order by recaudit_file
        {% endset %}
        {% for file in run_query(sql).columns[0] %}
            {% set columns = recaudit.open_files(file, dict(spec, name='one_file')).types %}
            {% for name in input.roles.values() if name not in columns %}
                {{ recaudit.fail('The files of ' ~ spec.label ~ ' have a schema mismatch: ' ~ file ~ ' has no column ' ~ name
                    ~ ', only ' ~ columns | join(', ') | truncate(600) ~ '. Name the columns alike in every file, or set recaudit_'
                    ~ spec.read_options ~ ': {union_by_name: true} if the values are really missing.') }}
            {% endfor %}
        {% endfor %}
    {% endif %}
{% endmacro %}

{# A file or a glob as an input: see open_input(). #}
{% macro open_files(pattern, spec) %}
    {{ return(adapter.dispatch('open_files', 'recaudit')(pattern, spec)) }}
{% endmacro %}

{% macro default__open_files(pattern, spec) %}
    {% set files = recaudit.matching_files(pattern, spec) %}
    {% set format = recaudit.file_format(files[0]) %}
    {# Left on, a folder called user=ann would replace the user of every row. #}
    {% set options = dict({'hive_partitioning': false}, **recaudit.given_read_options(spec)) %}
    {% if format == 'parquet' %}
        {% set input = recaudit.open_parquet(files, options) %}
    {% elif format == 'json' %}
        {% set input = recaudit.open_json(files, options, spec) %}
    {% else %}
        {% set input = recaudit.open_delimited(files, options, spec) %}
    {% endif %}
    {% do input.update(
        rows=recaudit.reader_call(input.reader, input.files, dict(input.options, filename='recaudit_file')),
        origin="regexp_replace(parse_filename(recaudit_file), '(?i)\\.\\w+(\\.gz|\\.zst)?$', '')",
    ) %}
    {{ return(input) }}
{% endmacro %}


{% macro file_format(file) %}
    {% set extension = modules.re.sub('\\.(gz|zst)$', '', file.lower()).split('.')[-1] %}
    {% if extension in ('xls', 'xlsx', 'ods', 'zip', 'tar', 'tgz', 'bz2', 'xz', '7z', 'pkl', 'feather', 'duckdb') %}
        {{ recaudit.fail(file ~ ' is a .' ~ extension ~ ' file, which recaudit does not read. '
            ~ 'Unpack or save it as CSV, Parquet or JSON Lines; gzip is fine.') }}
    {% endif %}
    {{ return('parquet' if extension in ('parquet', 'pq', 'parq') else 'json' if extension in ('json', 'jsonl', 'ndjson') else 'csv') }}
{% endmacro %}


{% macro given_read_options(spec) %}
    {% set options = {} %}
    {% for name, value in recaudit.setting(spec.read_options).items() %}
        {% set option = name | string | lower %}
        {% do options.update({'delim' if option in ('sep', 'separator', 'delimiter') else option: value}) %}
    {% endfor %}
    {{ return(options) }}
{% endmacro %}


{% macro matching_files(pattern, spec) %}
    {% set sql = 'select file from glob(' ~ recaudit.literal(pattern) ~ ') order by file' %}
    {% set files = run_query(sql).columns[0] | list %}
    {% if not files %}
        {{ recaudit.fail('No file matches ' ~ pattern ~ ' (recaudit_' ~ spec.files
            ~ '). Check the path: a relative one starts at the folder that dbt runs in, '
            ~ 'and a folder needs a pattern, as in logs/*.csv.') }}
    {% endif %}
    {{ return(files) }}
{% endmacro %}


{% macro open_parquet(files, given_options) %}
    {% set options = dict({'union_by_name': true, 'binary_as_string': true}, **given_options) %}
    {% set types = recaudit.column_types(recaudit.reader_call('read_parquet', files, options)) %}
    {{ return({'reader': 'read_parquet', 'files': files, 'options': options, 'types': types, 'is_text': false}) }}
{% endmacro %}


{# DuckDB finds the keys. Their values are read as text, since it would guess their types from a sample. #}
{% macro open_json(all_files, given_options, spec) %}
    {% set files, lines = recaudit.first_lines(all_files, {}, spec) %}
    {% set options = {'map_inference_threshold': -1, 'field_appearance_threshold': 0} %}
    {% if recaudit.setting('skip_bad_rows') and spec.files == 'input' and not (lines | join).lstrip().startswith('[') %}
        {% do options.update(format='newline_delimited', ignore_errors=true) %}
    {% endif %}
    {% do options.update(given_options) %}
    {% set types = dict.fromkeys(recaudit.column_types(recaudit.reader_call('read_json', files, options)), 'VARCHAR') %}
    {% do options.update(columns=types) %}
    {{ return({'reader': 'read_json', 'files': files, 'options': options, 'types': types, 'is_text': true}) }}
{% endmacro %}


{# The files from the first that isn't empty, and that file's first lines. #}
{% macro first_lines(files, options, spec) %}
    {% set as_lines = {
        'columns': {'line': 'VARCHAR'}, 'auto_detect': false, 'header': false, 'delim': '\x01', 'quote': '',
        'escape': '', 'strict_mode': false, 'ignore_errors': true, 'hive_partitioning': false,
        'max_line_size': 30000000, 'buffer_size': 30000000, 'skip': options.get('skip', 0),
        'encoding': options.get('encoding', 'utf-8'), 'compression': options.get('compression', 'auto'),
    } %}
    {% for file in files %}
        {% set rows = recaudit.reader_call('read_csv', [file], as_lines) %}
        {% set lines = run_query("select coalesce(line[:99999], '') from " ~ rows ~ ' limit 30').columns[0] | list %}
        {% if '\x00' in lines[:1] | join %}
            {{ recaudit.fail(recaudit.wrong_encoding(file, spec)) }}
        {% elif lines | join | trim %}
            {{ return((files[loop.index0:], lines)) }}
        {% endif %}
    {% endfor %}
    {{ recaudit.fail(files[0] ~ ' is empty, or has no line of UTF-8 text. Check the export that made it.') }}
{% endmacro %}


{% macro wrong_encoding(place, spec) %}
    {{ return(place ~ ' is not UTF-8 text. Save it as UTF-8, or name its encoding with recaudit_' ~ spec.read_options
        ~ ': {encoding: latin-1} or {encoding: utf-16}.') }}
{% endmacro %}


{% macro reader_call(reader, files, options) -%}
    {{ reader }}({{ recaudit.option_value(files) }}
    {%- for name, value in options.items() -%}
        , {{ recaudit.identifier(name) }} = {{ recaudit.option_value(value) }}
    {%- endfor -%}
    )
{%- endmacro %}


{% macro option_value(value) -%}
    {%- if value is mapping -%}
        { {%- for key in value %}{{ recaudit.literal(key) }}: {{ recaudit.option_value(value[key]) }}, {% endfor -%} }
    {%- elif value is sequence and value is not string -%}
        [{% for inner in value %}{{ recaudit.option_value(inner) }}{{ ', ' if not loop.last }}{% endfor %}]
    {%- else -%}
        {{ value | lower if value is number else recaudit.literal(value) }}
    {%- endif -%}
{%- endmacro %}

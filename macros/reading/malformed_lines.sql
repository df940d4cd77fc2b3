{# Post-hook. DuckDB sets aside the lines that don't fit the header. A blank one is nothing; any other stops the build,
   or with skip_bad_rows becomes an unreadable row of the log. #}
{% macro check_malformed_lines(name) %}
    {{ return(adapter.dispatch('check_malformed_lines', 'recaudit')(name) if recaudit.is_building() else '') }}
{% endmacro %}

{% macro default__check_malformed_lines(name) %}
    {% if not recaudit.has_read_delimited() %}
        {{ return('') }}
    {% endif %}
    {% set spec = recaudit.input_spec(name) %}
    {% set may_skip = name == 'log' and recaudit.setting('skip_bad_rows') %}
    {% set malformed %}
        select file_path, line, min(cast(error_type as string)) as fault, trim(min(csv_line), chr(10) || chr(13)) as content
        from reject_errors inner join reject_scans using (scan_id, file_id)
        where regexp_matches(csv_line, '[^\s,;|\x1a]')
        group by all
    {% endset %}
    {# An open quote swallows the rows after it, so skipping it would lose them uncounted. #}
    {% set first %}
        select file_path, line, fault, left(split_part(content, chr(10), 1), 200), count(*) over ()
        from ({{ malformed }})
        {% if may_skip %}
            where (fault = 'UNQUOTED VALUE' and contains(content, chr(10))) or (fault = 'INVALID ENCODING' and line = 1)
        {% endif %}
        order by file_path, line
        limit 1
    {% endset %}
    {% for file, line, fault, content, lines in run_query(first).rows %}
        {% set place = 'Line ' ~ line ~ ' of ' ~ file %}
        {{ recaudit.fail(recaudit.wrong_encoding(place, spec)) if fault == 'INVALID ENCODING' }}
        {% set cause, option = {
            'MISSING COLUMNS': ('has too few fields', 'null_padding: true, parallel: false'),
            'TOO MANY COLUMNS': ('has too many fields (a value that holds the separator needs quotes)', none),
            'UNQUOTED VALUE': ('has a stray or unclosed quote', 'quote: ""'),
        }.get(fault, ('is too long', 'max_line_size: 20000000')) %}
        {{ recaudit.fail(place ~ ' ' ~ cause ~ ': ' ~ content
            ~ ('\n' ~ lines ~ ' lines are malformed.' if lines > 1 else '') ~ '\nCorrect the file'
            ~ (', or set recaudit_' ~ spec.read_options ~ ': {' ~ option ~ '} if it is meant so' if option else '')
            ~ (', or leave such lines out with recaudit_skip_bad_rows: true' if name == 'log' and not may_skip else '')
            ~ '.') }}
    {% endfor %}
    {% if may_skip %}
        insert into {{ this }} (left_out_for) select 'Their lines do not fit the header.' from ({{ malformed }})
    {% endif %}
{% endmacro %}


{# In a post-hook: whether the model read delimited text. #}
{% macro has_read_delimited() %}
    {{ return(adapter.dispatch('has_read_delimited', 'recaudit')() if recaudit.is_building() else false) }}
{% endmacro %}

{% macro default__has_read_delimited() %}
    {% set sql = "select count(*) from duckdb_tables() where temporary and table_name = 'reject_errors'" %}
    {{ return(run_query(sql).rows[0][0] > 0) }}
{% endmacro %}

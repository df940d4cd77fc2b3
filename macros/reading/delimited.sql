{# Delimited text is read by fixed rules. DuckDB's own guesses come from a sample, so they change with the order of the
   rows: it can take a row for the header, # for a comment, or the | between genres for the separator. #}
{% macro open_delimited(all_files, given_options, spec) %}
    {% set files, lines = recaudit.first_lines(all_files, given_options, spec) %}
    {% set top = recaudit.top_line(lines, given_options, spec) %}
    {% set given_names = given_options.pop('names', none) or given_options.pop('columns', none) %}
    {% set has_header = given_options.get('header', top.is_header) %}
    {% set quote = given_options.get('quote', '' if top.separator == '::' else '"') %}
    {% set options = {
        'header': has_header, 'delim': top.separator, 'quote': quote, 'escape': quote, 'comment': '',
        'nullstr': ['', '\\N'], 'store_rejects': not given_options.get('union_by_name'),
    } %}
    {% do options.update(given_options, skip=given_options.get('skip', 0) + top.index) %}

    {% if has_header and files | length > 1 and not given_names %}
        {# DuckDB lines the files up by their headers. #}
        {% do options.update(all_varchar=true) %}
        {% set types = recaudit.column_types(recaudit.reader_call('read_csv', files, options)) %}
    {% else %}
        {% set names = given_names
            or (top.cells if has_header else recaudit.assumed_names(top.cells, files[0], spec)) %}
        {% set types = dict.fromkeys(recaudit.distinct_names(names), 'VARCHAR') %}
        {% do options.update(auto_detect=false, columns=types) %}
    {% endif %}
    {{ return({'reader': 'read_csv', 'files': files, 'options': options, 'types': types, 'is_text': true}) }}
{% endmacro %}


{# Where the table starts: at the first line that names two columns, or else at the first that isn't blank. #}
{% macro top_line(lines, options, spec) %}
    {% set candidates = [] %}
    {% for line in lines %}
        {% if line | trim and not line.startswith('sep=') %}
            {% set separator = (options.get('delim') or recaudit.first_separator(line)) | replace('\\t', '\t') %}
            {% set cells = recaudit.split_line(line, separator) %}
            {% set named = recaudit.fitting_columns(cells, spec).values() | select | list | length %}
            {% set top = {'index': loop.index0, 'separator': separator, 'cells': cells, 'is_header': true} %}
            {% if named >= 2 %}
                {{ return(top) }}
            {% endif %}
            {% do candidates.append(dict(top, is_header=not recaudit.is_data(cells, named, spec))) %}
        {% endif %}
    {% endfor %}
    {{ return(candidates[0] if candidates else {'index': 0, 'separator': ',', 'cells': lines[:1], 'is_header': true}) }}
{% endmacro %}


{% macro first_separator(line) %}
    {% set found = modules.re.search('::|[,;\t|]', modules.re.sub('^\\s*("[^"]*")+', '', line)) %}
    {{ return(found.group() if found else ' ') }}
{% endmacro %}


{% macro split_line(line, separator) %}
    {% set end = modules.re.escape(separator) %}
    {% set cells = [] %}
    {% for quoted, bare in modules.re.findall('(?: *"((?:[^"]|"")*)" *|(.*?))' ~ end, line ~ separator) %}
        {% do cells.append((quoted.replace('""', '"') or bare) | trim) %}
    {% endfor %}
    {{ return(cells) }}
{% endmacro %}


{# A row of a log holds a time or some other number. A row of a catalogue names no column. #}
{% macro is_data(cells, named, spec) %}
    {% if spec.files == 'items' %}
        {{ return(named == 0) }}
    {% endif %}
    {% for cell in cells if modules.re.fullmatch('[-+]?\\d[\\d.eE+-]*|.*\\d{4}.*|\\d+[/.-]\\d+[/.-]\\d.*', cell) %}
        {{ return(true) }}
    {% endfor %}
    {{ return(false) }}
{% endmacro %}


{# The columns of a file with no header: those that the user placed, and the rest in the usual order. #}
{% macro assumed_names(cells, file, spec) %}
    {% set given = recaudit.setting(spec.columns) %}
    {% set width = cells | length %}
    {% set usual = spec.without_header.get(width) or (cells[-1] == '' and spec.without_header.get(width - 1)) or [] %}
    {% set names = [] %}
    {% for cell in cells %}
        {% set placed = given.items() | selectattr(1, 'eq', loop.index) | map('first') | first %}
        {% set assumed = usual[loop.index0] if usual[loop.index0] not in given %}
        {% do names.append(placed or assumed or 'column' ~ loop.index) %}
    {% endfor %}
    {% set time_is_third = 'time' not in given and usual[3:] == ['time']
        and modules.re.match('\\d{8}|\\d+[/-]\\d', cells[2]) and modules.re.fullmatch('[\\d.]{1,4}', cells[3]) %}
    {% if time_is_third or spec.required | reject('in', names) | list %}
        {{ recaudit.fail(file ~ ' has no header, and its columns are not in a usual order. Its first row is: '
            ~ cells | join(', ') | truncate(200) ~ '. Add a header, or give positions from 1, as in recaudit_'
            ~ spec.columns ~ ': {' ~ spec.required | join(': N, ') ~ ': N}.') }}
    {% endif %}
    {% if names | select('in', usual) | reject('in', given) | list %}
        {% do log(recaudit.without_secrets(file) ~ ' has no header: assumed that its columns are ' ~ names | join(', ')
            ~ '. If not, set recaudit_' ~ spec.columns ~ '.', info=true) %}
    {% endif %}
    {{ return(names) }}
{% endmacro %}


{# A repeated name gains an underscore, so it still fits the same role and is reported. #}
{% macro distinct_names(names) %}
    {% set distinct = [] %}
    {% for name in names | map('string') %}
        {% set repeats = (names | map('lower') | list)[:loop.index0].count(name | lower) %}
        {% do distinct.append(name ~ '_' * repeats if name else 'column' ~ loop.index) %}
    {% endfor %}
    {{ return(distinct) }}
{% endmacro %}

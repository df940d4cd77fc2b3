{# DuckDB splits the text, but is told the separator and the header. Left to guess, it takes the | between genres for the
   separator, a title for the header and # for a comment, and reads a file with one surplus field as one column. #}
{% macro delimited_options(files, given, spec) %}
    {% set lenient = {
        'auto_detect': false, 'header': false, 'strict_mode': false, 'ignore_errors': true, 'skip': given.get('skip', 0),
        'encoding': given.get('encoding', 'utf-8'), 'compression': given.get('compression', 'auto'),
        'max_line_size': given.get('max_line_size', 2000000),
    } %}
    {% for file in files %}
        {% set whole_lines = recaudit.reader('csv', [file], dict(lenient, columns={'line': 'VARCHAR'}, delim='\x02', quote='', escape='')) %}
        {% set lines = run_query("select coalesce(line, '') from " ~ whole_lines ~ ' limit 30').columns[0] | list %}
        {% if lines | join | trim %}
            {% set layout = recaudit.text_layout(file, lines, given, spec) %}
            {% set options = dict(layout, escape=layout.quote, comment='', nullstr=['', '\\N'], store_rejects=not given.union_by_name) %}
            {% do options.update(given, skip=lenient.skip + layout.skip) %}
            {% set names = options.pop('names', none) or options.pop('columns', none) %}
            {% if layout.header and not loop.last and not names %}
                {# DuckDB lines the files up by their headers. #}
                {{ return((files[loop.index0:], dict(options, all_varchar=true))) }}
            {% endif %}
            {# Room for more fields than the first row can have. The rest are padded with nulls. #}
            {% set room = range((lines[layout.skip:][:3] | join).count(layout.delim) + 1) | map('string') %}
            {% set padded = recaudit.reader('csv', [file], dict(
                lenient, columns=dict.fromkeys(room, 'VARCHAR'), null_padding=true, parallel=false, nullstr='\x02',
                skip=options.skip, delim=layout.delim, quote=options.quote, escape=options.escape,
            )) %}
            {% set cells = run_query('select unnest([*columns(*)]) from (from ' ~ padded ~ ' limit 1)').columns[0] | reject('none') | list %}
            {% set names = recaudit.text_columns(names or cells, names or layout.header, file, spec) %}
            {{ return((files[loop.index0:], dict(options, auto_detect=false, columns=dict.fromkeys(names, 'VARCHAR')))) }}
        {% endif %}
    {% endfor %}
    {{ recaudit.fail(files[0] ~ ' is empty, or has no line of UTF-8 text under 2 MB. Check the export that made it.') }}
{% endmacro %}


{# The table starts at the first line that names two columns, or else at the first that isn't blank. #}
{% macro text_layout(file, lines, given, spec) %}
    {% if modules.re.match('\\s*(\\[\\s*)?\\{\\s*"[^"]*"\\s*:', lines | join) %}
        {{ recaudit.fail(file ~ ' holds JSON. Rename it to end in .json or .jsonl.') }}
    {% endif %}
    {% set layouts = [] %}
    {% for line in lines %}
        {% if line | trim and not line.startswith('sep=') %}
            {% set found = modules.re.search('::|[;\t|]|,(?!\\d+[;\t])', modules.re.sub('^\\s*("[^"]*")+', '', line)) %}
            {% set delim = (given.delim or (found[0] if found else ' ')) | replace('\\t', '\t') %}
            {% set cells = line.split(delim) | map('trim', '" ') | list %}
            {% do recaudit.limit_columns(modules.re.sub('"[^"]*"', '', line).count(delim) + 1, spec) %}
            {% set named = recaudit.fitting_columns(cells, spec).values() | select | list | length %}
            {# A row of a log holds a time or some other number. A row of a catalogue names no column. #}
            {% set is_data = not named if spec.name == 'items' else named < 2
                and modules.re.search('(?m)^[-+]?\\d[\\d.eE+-]*$|\\d{4}|^\\d+[/.-]\\d+[/.-]\\d', cells | join('\n')) %}
            {% do layouts.append({
                'skip': loop.index0, 'delim': delim, 'quote': given.get('quote', '' if delim == '::' else '"'),
                'header': given.get('header', not is_data),
            }) %}
            {{ return(layouts[-1]) if named >= 2 and '\x00' not in line }}
        {% endif %}
    {% endfor %}
    {% if not layouts or modules.re.search('[\\x00\\x03-\\x08\\x0e-\\x19]', lines | join | trim('\x00')) %}
        {{ recaudit.fail(recaudit.wrong_encoding(file, spec) ~ ' An archive, a workbook or an image is no text, whatever its name.') }}
    {% endif %}
    {{ return(layouts[0]) }}
{% endmacro %}


{% macro wrong_encoding(place, spec) %}
    {{ return(place ~ ' is not UTF-8 text. Save it as UTF-8, or name its encoding with recaudit_' ~ spec.read_options
        ~ ': {encoding: latin-1} or {encoding: utf-16}.') }}
{% endmacro %}


{# A repeated name gains an underscore, so it still fits the same role and is reported. #}
{% macro text_columns(cells, is_header, file, spec) %}
    {% set names, seen = [], [] %}
    {% for name in (cells if is_header else recaudit.assumed_names(cells, file, spec)) | map('trim') %}
        {% do names.append(name ~ '_' * seen.count(name | lower) if name else 'column' ~ loop.index) %}
        {% do seen.append(name | lower) %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}


{# The columns of a file with no header: those that the user placed, and the rest in the usual order. #}
{% macro assumed_names(cells, file, spec) %}
    {% set given, width, names = recaudit.setting(spec.columns), cells | length, [] %}
    {% set usual = spec.without_header.get(width) or (cells[-1:] == [''] and spec.without_header.get(width - 1)) or [] %}
    {% for cell in cells %}
        {% set placed = given.items() | selectattr(1, 'eq', loop.index) | map('first') | first %}
        {% do names.append(placed or (usual[loop.index0] if usual[loop.index0] not in given) or 'column' ~ loop.index) %}
    {% endfor %}
    {% set time_is_third = 'time' not in given and usual[3:] == ['time']
        and modules.re.match(' *(\\d{8}|\\d+[/-]\\d)', cells[2]) and modules.re.fullmatch(' *[\\d.]{1,4} *', cells[3]) %}
    {% if time_is_third or spec.required | reject('in', names) | list %}
        {{ recaudit.fail(file ~ ' has no header in UTF-8, and its columns are not in a usual order. Its first row is: '
            ~ cells | join(', ') | truncate(200) ~ '. Add a header, or give positions from 1, as in recaudit_'
            ~ spec.columns ~ ': {' ~ spec.required | join(': N, ') ~ ': N}.') }}
    {% elif names | select('in', usual) | reject('in', given) | list %}
        {% do log(recaudit.without_secrets(file) ~ ' has no header: assumed that its columns are ' ~ names | join(', ')
            ~ '. If not, set recaudit_' ~ spec.columns ~ '.', info=true) %}
    {% endif %}
    {{ return(names) }}
{% endmacro %}

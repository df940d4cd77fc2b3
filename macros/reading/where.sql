{# Text files have no types, yet `Quantity > 0` must work as typed. Returns the columns that `where` and `value` can use,
   each with SQL for its value, and with the kind of value that its text was made into, if any. #}
{% macro where_columns(input, sql) %}
    {% set code, columns = modules.re.sub("'(?:[^']|'')*'", "''", sql), [] %}
    {% for name in input.types if name and code | trim %}
        {% set column = recaudit.identifier(name) %}
        {# The other columns are never read, but the engine suggests them for a mistyped name. #}
        {% set kind = input.is_text and modules.re.search(recaudit.mention(name), code) and recaudit.where_kind(input, name, code) %}
        {% do columns.append({
            'name': name, 'kind': kind if kind != 'text', 'value': recaudit.where_value(input, name, kind) if kind else column,
        }) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}


{% macro where_value(input, name, kind) %}
    {% set column = recaudit.identifier(name) %}
    {% set text = recaudit.clean_text(column) %}
    {% if kind == 'text' %}
        {{ return(recaudit.as_id(column) if name in (input.roles.user, input.roles.item) else text) }}
    {% elif kind == 'time' %}
        {{ return(recaudit.to_timestamp(recaudit.parse_log_time(text) if name == input.roles.time else recaudit.parse_plain_time(text))) }}
    {% endif %}
    {{ return(recaudit.as_number(column, input) if kind == 'number' else 'try_cast(' ~ text ~ ' as boolean)') }}
{% endmacro %}


{% macro mention(name) %}
    {{ return('(?i:(?<!\\w)["`]?' ~ modules.re.escape(name | replace('"', '""')) ~ '(?!\\w)["`]?\\s*)') }}
{% endmacro %}


{# A column is what most of its first values are. But digits can be a code, as in InvoiceNo not like 'C%', and only the
   SQL can tell: where it always treats the column as text, it stays text. #}
{% macro where_kind(input, name, code) %}
    {% set mention = recaudit.mention(name) %}
    {% set as_text = mention ~ "((not\\s+)?(i?like|similar|glob)\\b|~|\\|\\||->|is\\s+(not\\s+)?null"
        ~ ('' if name == input.roles.time else "|(==?|<>|!=|(not\\s+)?in\\s*\\()\\s*'") ~ ')'
        ~ '|\\b(left|right|substr\\w*|\\w+_with|contains|lower|upper|len\\w*|\\w?trim|replace|regexp_\\w+|\\w*split\\w*'
        ~ '|\\w*strptime|json_\\w+)\\s*\\(\\s*' ~ mention %}
    {% if not modules.re.search(mention, modules.re.sub('(?i)' ~ as_text, '', code)) %}
        {{ return('text') }}
    {% elif name == input.roles.time and recaudit.given_time_format().format %}
        {{ return('time') }}
    {% endif %}
    {% set values = recaudit.first_values(input, [name], 2000, recaudit.identifier(name) ~ " <> ''")[0] %}
    {% for kind, pattern in {
        'time': '(\\d{4}[-/.]\\d\\d?[-/.]\\d|(\\d\\d?[-/.]\\d\\d?[-/.]|\\d\\d?[ -][a-z]+[ -]|[a-z]+ \\d\\d?, )\\d{4}).*',
        'number': '[-+−]?[\\d.,]+(e[-+]?\\d+)?',
        'boolean': 'true|false',
    }.items() if recaudit.mostly_fit(values, pattern) %}
        {{ return(kind) }}
    {% endfor %}
    {{ return('text') }}
{% endmacro %}

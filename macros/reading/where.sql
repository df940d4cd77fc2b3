{# Text files have no types, yet `Quantity > 0` must work as typed. Returns, for each column that the condition
   can use, SQL for its value, and the kind of value that its text was made into (none if it stays as it is). #}
{% macro where_columns(input) %}
    {% set value = recaudit.value_expression(input) %}
    {% set code = modules.re.sub("'(?:[^']|'')*'", "''", recaudit.where_condition(input) ~ (' ' ~ value if value else '')) %}
    {% set columns = [] %}
    {% for name in input.types if name %}
        {% set mention = '(?<!\\w)["`]?' ~ modules.re.escape(name | replace('"', '""')) ~ '(?!\\w)["`]?\\s*' %}
        {% if modules.re.search('(?i)' ~ mention, code) %}
            {% set kind = recaudit.where_kind(input, name, code, mention) if input.is_text else none %}
            {% set typed = recaudit.where_value(input, name, kind) %}
            {% do columns.append({'name': name, 'kind': none if kind == 'text' else kind, 'value': typed}) %}
        {% elif code != 'true' %}
            {# Never read, but the engine suggests it for a mistyped name. #}
            {% do columns.append({'name': name, 'kind': none, 'value': recaudit.identifier(name)}) %}
        {% endif %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}


{% macro where_condition(input) %}
    {{ return('true' if input.is_absent else recaudit.setting('where') or 'true') }}
{% endmacro %}


{% macro where_value(input, name, kind) %}
    {% set column = recaudit.identifier(name) %}
    {% set text = recaudit.clean_text(column) %}
    {% if kind == 'text' %}
        {% for role in ('user', 'item') if input.roles[role] == name %}
            {{ return(recaudit.role_id(input, role)) }}
        {% endfor %}
        {{ return(text) }}
    {% elif kind == 'time' %}
        {% set parse = recaudit.parse_log_time if name == input.roles.time else recaudit.parse_plain_time %}
        {{ return(recaudit.to_timestamp(parse(text))) }}
    {% elif kind == 'number' %}
        {{ return(recaudit.as_number(column, input)) }}
    {% endif %}
    {{ return('try_cast(' ~ text ~ ' as boolean)' if kind == 'boolean' else column) }}
{% endmacro %}


{# How the condition uses a column says what it is. Failing that, most of its first values do. #}
{% macro where_kind(input, name, code, mention) %}
    {% set uses = modules.re.sub('(?i)' ~ mention ~ 'is\\s+(not\\s+)?null', '', code) %}
    {% set equals = '(==?|<>|!=|(not\\s+)?in\\s*\\()\\s*' %}
    {% set as_number = mention ~ '(' ~ equals ~ '|[<>]=?|(not\\s+)?between|[*/%])\\s*[-+]?\\.?\\d' %}
    {% set as_text = [
        mention ~ '((not\\s+)?(i?like|similar|glob)\\b|~|\\|\\||->)',
        '\\b(left|right|substr\\w*|\\w+_with|contains|lower|upper|len\\w*|\\w?trim|replace|regexp_\\w+|\\w*split\\w*'
            ~ '|\\w*strptime|json_\\w+)\\s*\\(\\s*' ~ mention,
    ] + ([] if name == input.roles.time else [mention ~ equals ~ "'"]) %}
    {% if modules.re.search('(?i)' ~ as_number, uses) %}
        {{ return('number') }}
    {% elif modules.re.search('(?i)' ~ as_text | join('|'), uses) or not modules.re.search('(?i)' ~ mention, uses)
        or name in (input.roles.user, input.roles.item) %}
        {{ return('text') }}
    {% elif name == input.roles.time and recaudit.given_time_format().format %}
        {{ return('time') }}
    {% endif %}
    {{ return(recaudit.sampled_kind(input, recaudit.identifier(name))) }}
{% endmacro %}


{% macro sampled_kind(input, column) %}
    {% set sql %}
        select
            count(cell) as filled,
            count({{ recaudit.as_number('cell', input) }}) as numbers,
            count(case when lower(cell) in ('true', 'false') then 1 end) as booleans,
            count(coalesce(
                {{ recaudit.parse_plain_time('cell') }},
                {{ recaudit.parse_day_first('cell') }},
                {{ recaudit.parse_month_first('cell') }}
            )) as times
        from (
            select {{ recaudit.clean_text(column) }} as cell from {{ input.rows }} where {{ column }} <> '' limit 2000
        )
    {% endset %}
    {% set counts = run_query(sql).rows[0] %}
    {# Forgets the malformed lines that the sample met. #}
    {% do recaudit.prepare_session() %}
    {% for kind in ('number', 'boolean', 'time') if counts[kind ~ 's'] * 2 > counts.filled %}
        {{ return(kind) }}
    {% endfor %}
    {{ return('text') }}
{% endmacro %}


{# Select-list entries: each of those columns, and the text of those that were converted. #}
{% macro where_inputs(columns) -%}
    {% for column in columns -%}
        {{ column.value }} as {{ recaudit.identifier(column.name) }},
        {% if column.kind %}{{ recaudit.identifier(column.name) }} as recaudit_compared_{{ loop.index }},{% endif %}
    {% endfor %}
{%- endmacro %}


{# A sentence about the first of those columns whose text could not be converted; else null. #}
{% macro where_problem(input, columns) -%}
    coalesce(
        {% for column in columns -%}
            {% if column.kind -%}
                {% set text = recaudit.clean_text('recaudit_compared_' ~ loop.index) -%}
                {% set complaint = 'is not the ' ~ column.kind ~ ' that recaudit_where ' ~ ('or recaudit_value ' if recaudit.setting('value') else '') ~ 'needs.'
                    ~ (' Set recaudit_time_format.' if column.name == input.roles.time else '') -%}
                case
                    when {{ recaudit.identifier(column.name) }} is null
                        then {{ recaudit.value_problem(column.name, text, complaint) }}
                end,
            {% endif -%}
        {% endfor -%}
        cast(null as string)
    )
{%- endmacro %}

{# Text files have no types, yet `Quantity > 0` must work as typed. Returns, for each column that the condition
   mentions, SQL for its value, and the kind of value that it was made into (none if it is as it was). #}
{% macro where_columns(input) %}
    {% set condition = '' if input.is_absent else recaudit.setting('where') or '' %}
    {% set code = modules.re.sub("'(?:[^']|'')*'", "''", condition) %}
    {% set columns = [] %}
    {% for name in input.types %}
        {% set mention = '(?i)(?<!\\w)' ~ modules.re.escape(name | replace('"', '""')) ~ '(?!\\w)["`]?\\s*' %}
        {% if modules.re.search(mention, code) %}
            {% set column = recaudit.identifier(name) %}
            {% set kind = recaudit.where_kind(input, name, code, mention) if input.is_text else none %}
            {% set text = recaudit.clean_text(column) %}
            {% do columns.append({'name': name, 'kind': none if kind == 'text' else kind, 'value': {
                none: column,
                'text': recaudit.role_id(input, 'user') if name == input.roles.user
                    else recaudit.role_id(input, 'item') if name == input.roles.item else text,
                'number': recaudit.as_number(column, input),
                'boolean': 'try_cast(' ~ text ~ ' as boolean)',
                'time': recaudit.to_timestamp(recaudit.parse_log_time(text) if name == input.roles.time else recaudit.parse_plain_time(text)),
            }[kind]}) %}
        {% endif %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}


{# What the column is compared with says what it is. Failing that, most of its first values do. #}
{% macro where_kind(input, name, code, mention) %}
    {% set equals = '(=|==|<>|!=|(not\\s+)?in\\s*\\()\\s*' %}
    {% if modules.re.search(mention ~ '(' ~ equals ~ '|[<>]=?|(not\\s+)?between)\\s*[-+]?\\.?\\d', code) %}
        {{ return('number') }}
    {% elif modules.re.search(mention ~ '((not\\s+)?(i?like|similar|glob)\\b|is\\s+(not\\s+)?null)', code)
        or (name != input.roles.time and modules.re.search(mention ~ equals ~ "'", code)) %}
        {{ return('text') }}
    {% elif name == input.roles.time and recaudit.given_time_format().format %}
        {{ return('time') }}
    {% elif name in (input.roles.user, input.roles.item) and not modules.re.search(mention ~ '[-+*/%]', code) %}
        {{ return('text') }}
    {% endif %}
    {% set sql %}
        select
            count(sample) as filled,
            count({{ recaudit.as_number('sample', input) }}) as number,
            count(case when lower(sample) in ('true', 'false') then 1 end) as boolean,
            count(coalesce({{ recaudit.parse_plain_time('sample') }}, {{ recaudit.parse_day_first('sample') }}, {{ recaudit.parse_month_first('sample') }})) as time
        from (
            select {{ recaudit.clean_text(recaudit.identifier(name)) }} as sample
            from {{ input.rows }}
            where {{ recaudit.identifier(name) }} <> ''
            limit 2000
        )
    {% endset %}
    {% set counts = run_query(sql).rows[0] %}
    {% do recaudit.prepare_session() %}
    {% for kind in ('number', 'boolean', 'time') if counts[kind] * 2 > counts.filled %}
        {{ return(kind) }}
    {% endfor %}
    {{ return('text') }}
{% endmacro %}

{# The three inputs: what messages call them, the vars that describe them, and the columns they have. #}
{% macro input_spec(name) %}
    {{ return({
        'log': {
            'label': 'the log',
            'files': 'input',
            'relation': 'relation',
            'columns': 'columns',
            'read_options': 'read_options',
            'demo': 'recaudit_demo_log',
            'required': ['user', 'item', 'time'] + ([] if recaudit.setting('min_rating') is none else ['rating']),
            'optional': ['sequence'],
            'without_header': {3: ['user', 'item', 'time'], 4: ['user', 'item', 'rating', 'time']},
        },
        'items': {
            'label': 'the catalogue',
            'files': 'items',
            'relation': 'items_relation',
            'columns': 'item_columns',
            'read_options': 'item_read_options',
            'demo': 'recaudit_demo_items',
            'required': ['item'],
            'optional': ['title', 'genres'],
            'without_header': {2: ['item', 'title'], 3: ['item', 'title', 'genres']},
        },
        'own_lists': {
            'label': 'the own lists',
            'files': 'recommendations',
            'relation': 'recommendations_relation',
            'columns': 'recommendation_columns',
            'read_options': 'recommendation_read_options',
            'required': ['item'],
            'optional': ['case', 'user', 'as_of', 'rank', 'score', 'model'],
            'without_header': {},
        },
    }[name]) }}
{% endmacro %}


{# The one door. Returns what a staging model selects from:
     rows      SQL for a from clause
     types     the type of each column, by name
     roles     the name of the column that plays each role
     origin    SQL for the name of the file or table that a row came from
     is_text   true when the format has no types of its own
     options   the options of the file reader
   An input that isn't given, or that this command doesn't read, has the usual columns and no rows. #}
{% macro open_input(name) %}
    {% set spec = recaudit.input_spec(name) %}
    {% set pattern = recaudit.given_setting(spec.files, recaudit.known_settings()[spec.files]) %}
    {% set relation = none if pattern else recaudit.input_relation(spec) %}
    {% if not recaudit.is_building() or (name != 'log' and not pattern and not relation) %}
        {{ return(recaudit.no_input(spec)) }}
    {% elif not pattern and not relation %}
        {{ recaudit.fail('recaudit has no log to read. Set recaudit_relation to a table, "ref(\'model\')" or '
            ~ '"source(\'source\', \'table\')", or recaudit_input to a file.') }}
    {% endif %}
    {% do recaudit.prepare_session() %}
    {% set input = recaudit.open_files(pattern, spec) if pattern else recaudit.open_relation(relation) %}
    {% do input.update(roles=recaudit.find_columns(input.types | list, spec)) %}
    {{ return(input) }}
{% endmacro %}


{# Called while parsing too, so that ref() and source() become dependencies. #}
{% macro input_relation(spec) %}
    {% set text = recaudit.setting(spec.relation) %}
    {% if text is string %}
        {% set call = modules.re.fullmatch('\\s*(ref|source)\\s*\\((.*)\\)\\s*', text) %}
        {% if not call %}
            {{ return(text) }}
        {% endif %}
        {% set names = modules.re.findall('[^\\s,\'"]+', call.group(2)) %}
        {% if names | length not in ((1, 2) if call.group(1) == 'ref' else (2,)) %}
            {{ recaudit.fail('recaudit_' ~ spec.relation ~ ' is ' ~ text
                ~ ", but must be a table's name, ref('model') or source('source', 'table').") }}
        {% endif %}
        {# dbt warns when a package refers to a host's model without naming the host. #}
        {{ return(ref(*([project_name] + names)[-2:]) if call.group(1) == 'ref' else source(*names)) }}
    {% endif %}
    {% set log_file = recaudit.given_setting('input', recaudit.known_settings().input) %}
    {% if spec.demo and not log_file and recaudit.reads_demo() %}
        {% if recaudit.is_building() %}
            {% do log('Reading ' ~ spec.label ~ ' of the demo, which is synthetic.', info=true) %}
        {% endif %}
        {{ return(ref(spec.demo)) }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}


{% macro open_relation(relation) %}
    {% set name = (relation | string).split('.')[-1].strip('"` ') %}
    {{ return({
        'rows': relation | string,
        'types': recaudit.column_types(relation),
        'origin': recaudit.literal(name),
        'is_text': false,
        'options': {},
    }) }}
{% endmacro %}


{% macro no_input(spec) %}
    {% set input = {'types': {}, 'roles': {}, 'origin': "''", 'is_text': false, 'options': {}, 'is_absent': true} %}
    {% set columns = [] %}
    {% for role in spec.required + spec.optional %}
        {% do input.types.update({role: 'VARCHAR'}) %}
        {% do input.roles.update({role: role}) %}
        {% do columns.append('cast(null as string) as ' ~ recaudit.identifier(role)) %}
    {% endfor %}
    {% do input.update(rows='(select ' ~ columns | join(', ') ~ ' where false)') %}
    {{ return(input) }}
{% endmacro %}


{# The column that plays a role, as text; null if there is none. A float column spells a missing value NaN. #}
{% macro role_text(input, role) -%}
    {%- set column = recaudit.identifier(input.roles[role]) if role in input.roles else 'null' -%}
    {%- set type = input.types.get(input.roles.get(role), '') -%}
    {%- set text = adapter.dispatch('as_text', 'recaudit')(column, type) -%}
    {#- Not isnan(): DuckDB answers that from a Parquet file's statistics, which leave NaN out. -#}
    {{ "nullif(nullif(lower(" ~ text ~ "), 'nan'), '-nan')" if type in ('FLOAT', 'DOUBLE') else text }}
{%- endmacro %}

{% macro default__as_text(column, type) -%}
    cast({{ column }} as string)
{%- endmacro %}

{# The three inputs: what messages call them, the vars that describe them, and the columns they have. #}
{% macro input_spec(name) %}
    {{ return({
        'log': {
            'name': name, 'label': 'the log', 'demo': 'recaudit_demo_log',
            'files': 'input', 'relation': 'relation', 'columns': 'columns', 'read_options': 'read_options',
            'required': ['user', 'item', 'time'] + ([] if recaudit.setting('min_rating') is none else ['rating']),
            'optional': ['sequence'],
            'without_header': {3: ['user', 'item', 'time'], 4: ['user', 'item', 'rating', 'time']},
        },
        'items': {
            'name': name, 'label': 'the catalogue', 'demo': 'recaudit_demo_items',
            'files': 'items', 'relation': 'items_relation', 'columns': 'item_columns', 'read_options': 'item_read_options',
            'required': ['item'], 'optional': ['title', 'genres'],
            'without_header': {2: ['item', 'title'], 3: ['item', 'title', 'genres']},
        },
        'own_lists': {
            'name': name, 'label': 'the own lists', 'files': 'recommendations', 'relation': 'recommendations_relation',
            'columns': 'recommendation_columns', 'read_options': 'recommendation_read_options',
            'required': ['item'], 'optional': ['case', 'user', 'as_of', 'rank', 'score', 'model'], 'without_header': {},
            'layout': ' A list is a row for each item, or an array in Parquet or JSON. Items in one text cell, or in a '
                ~ 'column each, are not read.',
        },
    }[name]) }}
{% endmacro %}


{# The one door. Returns what a staging model selects from:
     rows       SQL for a from clause. For files, `rows_with_file` also has the column recaudit_file
     types      the type of each column, by name
     roles      the name of the column that plays each role
     is_text    true when the format has no types of its own
     options    the options of the file reader
   An input that isn't given, or that this command doesn't read, has the usual columns and no rows. #}
{% macro open_input(name) %}
    {% set spec = recaudit.input_spec(name) %}
    {% set pattern = recaudit.given_setting(spec.files, recaudit.known_settings()[spec.files]) %}
    {% set relation = none if pattern else recaudit.input_relation(spec) %}
    {% if not recaudit.is_building() or (name != 'log' and not pattern and not relation) %}
        {{ return(recaudit.no_input(spec.required + spec.optional)) }}
    {% elif not pattern and not relation %}
        {{ recaudit.fail('recaudit has no log to read. Set recaudit_relation to a table, "ref(\'model\')" or '
            ~ '"source(\'source\', \'table\')", or recaudit_input to a file.') }}
    {% endif %}
    {% do recaudit.prepare_session() %}
    {% set input = recaudit.open_files(pattern, spec) if pattern
        else {'rows': relation | string, 'source': relation | string, 'types': recaudit.column_types(relation), 'options': {}} %}
    {% do recaudit.limit_columns(input.types | length, spec) %}
    {% do input.update(roles=recaudit.find_columns(input, spec)) %}
    {% do recaudit.check_files_agree(input, spec) %}
    {{ return(input) }}
{% endmacro %}


{% macro no_input(roles) %}
    {% set rows -%}
        (select {% for role in roles %}cast(null as string) as {{ recaudit.identifier(role) }}, {% endfor %}1 as absent where false)
    {%- endset %}
    {{ return({
        'rows': rows, 'types': dict.fromkeys(roles, 'VARCHAR'), 'roles': dict(zip(roles, roles)), 'options': {}, 'is_absent': true,
    }) }}
{% endmacro %}


{# The values in the first rows, as text: a list for each of the columns. #}
{% macro first_values(input, names, rows, condition='true') %}
    {% set sql %}
        select {% for name in names -%}
            cast({{ recaudit.identifier(name) }} as string) as value_{{ loop.index }}{{ ', ' if not loop.last }}
        {%- endfor %}
        from {{ input.rows }} where {{ condition }} limit {{ rows }}
    {% endset %}
    {% set values = run_query(sql).columns | map('select') | map('list') | list %}
    {% do recaudit.prepare_session() %}
    {{ return(values) }}
{% endmacro %}


{% macro mostly_fit(values, pattern) %}
    {{ return(modules.re.findall('(?im)^ *(?:' ~ pattern ~ ') *$', values | join('\n')) | length * 2 > values | length) }}
{% endmacro %}

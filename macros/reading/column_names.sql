{# For each role, the columns whose names fit it, without case, punctuation or RecBole's type suffix. The names after a |
   count only if none before it is there, and a name that the user gave is the only one that fits. #}
{% macro fitting_columns(names, spec) %}
    {% set usual = {
        'user': 'user userid uid customer customerid reviewer reviewerid visitor visitorid member memberid'
            ~ ' | username clientid accountid personid profileid sessionid',
        'item': 'item itemid iid movieid productid asin stockcode sku articleid bookid trackid songid videoid contentid'
            ~ ' businessid animeid gameid | movie product parentasin isbn artistid'
            ~ {'items': ' id', 'own_lists': ' | items itemids recommendations'}.get(spec.name, ''),
        'time': 'time timestamp ts date datetime unixreviewtime invoicedate eventtime eventtimestamp occurredat unixtime'
            ~ ' unixtimestamp epoch timestampms | createdat eventdate orderdate purchasedate transactiondate ratedat tdat day',
        'rating': 'rating overall stars | score',
        'sequence': 'sequence seq sequencenumber sequenceno seqno',
        'title': 'title movietitle itemtitle | name itemname productname | description',
        'genres': 'genres genre | categories category class',
        'case': 'caseid', 'as_of': 'asof', 'rank': 'rank', 'score': 'score', 'model': 'model modelname',
    } %}
    {% set given, fits = recaudit.setting(spec.columns), {} %}
    {% set plain = zip(names, recaudit.plain_names(names)) | list %}
    {% for role in (spec.required + spec.optional + given | list) | unique %}
        {% do fits.update({role: [given[role]] if given.get(role) in names else []}) %}
        {% for choices in (recaudit.plain_names([given[role]]) if given.get(role) is string else usual[role].split('|')) %}
            {% do fits[role].extend(plain | selectattr(1, 'in', choices.split()) | map('first')) if not fits[role] %}
        {% endfor %}
    {% endfor %}
    {{ return(fits) }}
{% endmacro %}


{% macro plain_names(names) %}
    {% set lines = names | map('replace', '\n', '') | join('\n') | lower %}
    {{ return(modules.re.sub('(?m):(token|float)(_seq)? *$|[^\\w\n]|_', '', lines).split('\n')) }}
{% endmacro %}


{# The column of each role, or one message with every role that has none or several. #}
{% macro find_columns(input, spec) %}
    {% set given, names = recaudit.setting(spec.columns), input.types | list %}
    {% set fits = recaudit.fitting_columns(names, spec) %}
    {% for role, position in given.items() if position is integer %}
        {% do fits.update({role: names[position - 1:position]}) %}
    {% endfor %}
    {% do fits.pop('sequence') if given.sequence == 'none' %}
    {% set taken = fits.items() | selectattr(0, 'in', given) | map('last') | sum(start=[]) %}
    {% set roles, problems = {}, {} %}
    {% for role, fitting in fits.items() %}
        {% set columns = fitting if role in given else fitting | reject('in', taken) | list %}
        {% set shape = recaudit.shape_of(input, columns | first) %}
        {% if columns | length > 1 %}
            {% do problems.update({role: columns | join(' and ') ~ ' could each be the ' ~ role}) %}
        {% elif columns and columns[0] in roles.values() and role in ('user', 'item') %}
            {% do problems.update({role: columns[0] ~ ' cannot be the ' ~ role ~ ' too'}) %}
        {% elif shape and role in ('user', 'item', 'time') and (spec.name, role, shape) != ('own_lists', 'item', 'list') %}
            {% do problems.update({role: columns[0] ~ ' is not one ' ~ role ~ ' on each row'}) %}
        {% elif columns %}
            {% do roles.update({role: columns[0]}) %}
        {% elif role in given %}
            {% do problems.update({role: 'there is no column ' ~ given[role] ~ ' for the ' ~ role}) %}
        {% elif role in spec.required %}
            {% do problems.update({role: 'no column has a usual name for the ' ~ role}) %}
        {% endif %}
    {% endfor %}
    {% do recaudit.ask_for_columns(input, spec, problems) if problems %}
    {{ return(roles) }}
{% endmacro %}


{# 'list' for a list of plain values, 'nested' for any other column that holds more than one value, else none. #}
{% macro shape_of(input, name) %}
    {% set type = input.types.get(name, '') %}
    {{ return('nested' if modules.re.match('(ARRAY<)?(STRUCT|MAP)', type)
        else 'list' if modules.re.search('\\]$|^ARRAY', type) else none) }}
{% endmacro %}


{% macro ask_for_columns(input, spec, problems) %}
    {% set nested, flat = [], [] %}
    {% for name in input.types %}
        {% set column = recaudit.identifier(name) %}
        {% do nested.append(name) if recaudit.shape_of(input, name) %}
        {% do flat.append('unnest(' ~ column ~ ', recursive := true) as ' ~ column if name in nested else column) %}
    {% endfor %}
    {{ recaudit.fail('In ' ~ spec.label ~ ', ' ~ problems.values() | join('; ') ~ '. The columns are: '
        ~ input.types | join(', ') | truncate(600) ~ '. Choose by name or position from 1, as in recaudit_' ~ spec.columns
        ~ ': {' ~ problems | join(': NAME, ') ~ ': NAME}.' ~ spec.get('layout', '')
        ~ (' There are lists or nested records in ' ~ nested | join(', ') ~ '. If the rows are inside them, give recaudit_'
        ~ spec.relation ~ ' a query that takes them out, in place of the file. On DuckDB: (select ' ~ flat | join(', ')
        ~ ' from ' ~ input.source ~ ')' if nested else '')) }}
{% endmacro %}


{% macro limit_columns(count, spec) %}
    {% if count > 2000 %}
        {{ recaudit.fail('There are ' ~ count ~ ' columns in ' ~ spec.label ~ ', and the limit is 2,000. Keep those that are '
            ~ 'needed. A matrix of users by items must become a row for each pair.') }}
    {% endif %}
{% endmacro %}


{# What matches the user's own lists to cases: the first of these that they have. #}
{% macro list_match(input) %}
    {% if 'case' not in input.roles and 'user' not in input.roles %}
        {{ recaudit.ask_for_columns(input, recaudit.input_spec('own_lists'), {'user': 'the rows need a case_id or a user'}) }}
    {% endif %}
    {{ return('case_id' if 'case' in input.roles else 'as_of' if 'as_of' in input.roles else 'user_id') }}
{% endmacro %}


{# What orders them: the column that the user chose, else rank before score. None for arrays in their own order. #}
{% macro list_order_role(input) %}
    {% set shape = recaudit.shape_of(input, input.roles.item) %}
    {% for role in recaudit.setting('recommendation_columns') | sort + (['rank'] if shape else ['rank', 'score'])
        if role in ('rank', 'score') and role in input.roles and recaudit.shape_of(input, input.roles[role]) == shape %}
        {{ return(role) }}
    {% endfor %}
    {% do recaudit.ask_for_columns(input, recaudit.input_spec('own_lists'), {'score': 'the rows need a rank or a score'}) if not shape %}
    {{ return(none) }}
{% endmacro %}

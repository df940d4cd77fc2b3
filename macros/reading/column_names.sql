{# The usual names of each role, as plain_name() spells them. The second list counts only if the first fails. #}
{% macro usual_names(role, spec) %}
    {% set names = {
        'user': [
            'user userid uid customer customerid reviewer reviewerid visitor visitorid member memberid',
            'username clientid accountid personid profileid sessionid',
        ],
        'item': [
            'item itemid iid movieid productid asin stockcode sku articleid bookid trackid songid videoid contentid'
                ~ ' businessid animeid gameid',
            'movie product parentasin isbn artistid' ~ (' id' if spec.files == 'items' else ''),
        ],
        'time': [
            'time timestamp ts date datetime unixreviewtime invoicedate eventtime eventtimestamp occurredat'
                ~ ' unixtime unixtimestamp epoch timestampms',
            'createdat eventdate orderdate purchasedate transactiondate ratedat tdat day',
        ],
        'rating': ['rating overall stars', 'score'],
        'sequence': ['sequence seq sequencenumber sequenceno seqno', ''],
        'title': ['title movietitle itemtitle', 'name itemname productname'],
        'genres': ['genres genre', 'categories category class'],
        'case': ['caseid', ''],
        'as_of': ['asof', ''],
        'rank': ['rank', ''],
        'score': ['score', ''],
        'model': ['model modelname', ''],
    }[role] %}
    {{ return([names[0].split(), names[1].split()]) }}
{% endmacro %}


{# A name without case, punctuation or RecBole's type suffix. #}
{% macro plain_name(name) %}
    {{ return(modules.re.sub(':(token|float)(_seq)?\\s*$|[\\W_]', '', name.lower())) }}
{% endmacro %}


{# For each role, the columns whose names fit it. A name that the user gave is the only one that fits. #}
{% macro fitting_columns(names, spec) %}
    {% set given = recaudit.setting(spec.columns) %}
    {% set plain = {} %}
    {% for name in names %}
        {% do plain.update({name: recaudit.plain_name(name)}) %}
    {% endfor %}
    {% set fits = {} %}
    {% for role in (spec.required + spec.optional + given | list) | unique %}
        {% set wanted = [[recaudit.plain_name(given[role])]] if given.get(role) is string
            else recaudit.usual_names(role, spec) %}
        {% do fits.update({role: [given[role]] if given.get(role) in names else []}) %}
        {% for choices in wanted %}
            {% if not fits[role] %}
                {% for name in names if plain[name] and plain[name] in choices %}
                    {% do fits[role].append(name) %}
                {% endfor %}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {{ return(fits) }}
{% endmacro %}


{# The column of each role, or one message with every role that has none or several. #}
{% macro find_columns(names, spec) %}
    {% set given = recaudit.setting(spec.columns) %}
    {% set fits = recaudit.fitting_columns(names, spec) %}
    {% for role, position in given.items() if position is integer %}
        {% do fits.update({role: names[position - 1:position]}) %}
    {% endfor %}
    {% if given.sequence == 'none' %}
        {% do fits.pop('sequence') %}
    {% endif %}
    {% set taken = [] %}
    {% for role in given if role in fits %}
        {% do taken.extend(fits[role]) %}
    {% endfor %}

    {% set roles, problems = {}, {} %}
    {% for role, fitting in fits.items() %}
        {% set columns = fitting if role in given else fitting | reject('in', taken) | list %}
        {% if columns | length > 1 %}
            {% do problems.update({role: columns | join(' and ') ~ ' could each be the ' ~ role}) %}
        {% elif columns and columns[0] in roles.values() and role in ('user', 'item') %}
            {% do problems.update({role: columns[0] ~ ' cannot be the ' ~ role ~ ' too'}) %}
        {% elif columns %}
            {% do roles.update({role: columns[0]}) %}
        {% elif role in given %}
            {% do problems.update({role: 'there is no column ' ~ given[role] ~ ' for the ' ~ role}) %}
        {% elif role in spec.required %}
            {% do problems.update({role: 'no column has a usual name for the ' ~ role}) %}
        {% endif %}
    {% endfor %}
    {% if problems %}
        {{ recaudit.fail('In ' ~ spec.label ~ ', ' ~ problems.values() | join('; ') ~ '. The columns are: '
            ~ names | join(', ') | truncate(600) ~ '. Choose by name or position from 1, as in recaudit_' ~ spec.columns
            ~ ': {' ~ problems | join(': NAME, ') ~ ': NAME}.') }}
    {% endif %}
    {{ return(roles) }}
{% endmacro %}


{# What matches the user's own lists to cases: the first of these that they have. #}
{% macro list_match(input) %}
    {% if 'case' in input.roles %}
        {{ return('case_id') }}
    {% elif 'user' in input.roles %}
        {{ return('as_of' if 'as_of' in input.roles else 'user_id') }}
    {% endif %}
    {{ recaudit.fail('The own lists need a case_id or a user. The columns are: ' ~ input.types | join(', ') | truncate(600)
        ~ '. Choose one by name or position from 1, as in recaudit_recommendation_columns: {user: NAME}.') }}
{% endmacro %}


{# What orders the user's own lists: the column that the user chose, else rank before score. #}
{% macro list_order_role(input) %}
    {% for role in recaudit.setting('recommendation_columns') | sort + ['rank', 'score']
        if role in ('rank', 'score') and role in input.roles %}
        {{ return(role) }}
    {% endfor %}
    {{ recaudit.fail('The own lists need a rank or a score. The columns are: '
        ~ input.types | join(', ') | truncate(600)
        ~ '. Choose one by name or position from 1, as in recaudit_recommendation_columns: {score: NAME}.') }}
{% endmacro %}

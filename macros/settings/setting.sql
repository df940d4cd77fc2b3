{# The one accessor: the user's value, else the preset's, else the default.
   Parsing sees only defaults, so that a bad value is reported by check_settings and not by whichever model comes first. #}
{% macro setting(name) %}
    {% set spec = (recaudit.known_settings() if name == 'baselines' else recaudit.setting_specs())[name] %}
    {% set value = recaudit.given_setting(name, spec) if execute or spec.early else none %}
    {% if value is none and execute %}
        {% if name == 'preset' %}
            {% set value = 'demo' if recaudit.reads_demo() else none %}
        {% elif name == 'name' %}
            {% set value = recaudit.default_name() %}
        {% elif name == 'learned_models' and not recaudit.fits_in_build() %}
            {% set value = recaudit.learned_models_asked_by(recaudit.setting('preset')) %}
        {% elif name not in ('input', 'relation') %}
            {% set preset = recaudit.setting('preset') %}
            {% set value = recaudit.settings_presets().get(preset, {}).get(name) if preset else none %}
        {% endif %}
    {% endif %}
    {% if value is none and name == 'exclude_seen' %}
        {{ return(recaudit.setting('repeats') == 'first') }}
    {% endif %}
    {{ return(spec.get('default') if value is none else value) }}
{% endmacro %}


{% macro given_setting(name, spec) %}
    {% set value = recaudit.relation_var(name) if name.endswith('relation') else var('recaudit_' ~ name, none) %}
    {% if value is none and spec.environment %}
        {{ return(env_var(spec.environment, '') or none) }}
    {% endif %}
    {# YAML turns an unquoted date into an object. #}
    {{ return(value.isoformat() if value is not none and value.isoformat is defined else value) }}
{% endmacro %}


{# The file's or the table's own name. A glob goes by the folder that holds its files. #}
{% macro default_name() %}
    {% set input, relation = recaudit.storable_setting('input'), recaudit.storable_setting('relation') %}
    {% if input %}
        {% set path = modules.re.sub('[^/\\\\]*\\*.*', '', input.removesuffix('?***')) %}
        {{ return((modules.re.findall('[^/\\\\]+', path) or [input])[-1]) }}
    {% endif %}
    {{ return((modules.re.findall('[^.\'"`(){}\\s]+', relation or '') or ['demo'])[-1]) }}
{% endmacro %}


{% macro is_standalone() %}
    {{ return(target.profile_name == 'recaudit') }}
{% endmacro %}


{% macro reads_demo() %}
    {{ return(recaudit.is_standalone() and recaudit.setting('input') is none and recaudit.setting('relation') is none) }}
{% endmacro %}


{% macro max_k() %}
    {{ return(recaudit.setting('ks') | max) }}
{% endmacro %}

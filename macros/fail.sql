{# Stops the build. Unlike a compiler error, this one prints no stack of macros under the message. #}
{% macro fail(message) %}
    {{ exceptions.raise_database_error(recaudit.without_secrets(message)) }}
{% endmacro %}

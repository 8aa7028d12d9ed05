{# Warns on the open flags of a dq_ model's kind. The var `since` leaves out earlier sessions. #}
{% test no_open_flags(model) %}
    {{ config(severity='warn') }}
    {% set since = var('since', none) %}

    select flag_id, source, symbol, event_at, detail
    from {{ ref('triage') }}
    where
        kind = '{{ model.identifier[3:] }}'
        and status = 'open'
        {% if since %}
        and coalesce(session_date, event_at::date, 'infinity') >= date '{{ since | string | replace("'", "''") }}'
        {% endif %}
{% endtest %}

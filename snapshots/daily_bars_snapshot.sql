{% snapshot daily_bars_snapshot %}
    {{ new_versions('daily_bars') }}
{% endsnapshot %}

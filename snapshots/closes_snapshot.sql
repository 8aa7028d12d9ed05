{% snapshot closes_snapshot %}
    {{ new_versions('closes') }}
{% endsnapshot %}

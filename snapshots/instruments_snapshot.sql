{% snapshot instruments_snapshot %}
    {{ new_versions('instruments') }}
{% endsnapshot %}

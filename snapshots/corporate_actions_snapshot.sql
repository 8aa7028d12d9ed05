{% snapshot corporate_actions_snapshot %}
    {{ new_versions('corporate_actions') }}
{% endsnapshot %}

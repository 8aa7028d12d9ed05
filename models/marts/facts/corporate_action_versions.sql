{{ published_versions('corporate_actions') }}

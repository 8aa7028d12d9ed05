{{ published_versions('instruments') }}

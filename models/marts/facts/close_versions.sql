{{ published_versions('closes') }}

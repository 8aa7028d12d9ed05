{{ adjusted_versions('valid_to is null') }}

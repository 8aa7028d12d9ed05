{{ clean_facts('instruments', ref('instrument_versions')) }}

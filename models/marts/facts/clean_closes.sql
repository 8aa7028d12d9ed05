{{ clean_facts('closes', ref('close_versions')) }}

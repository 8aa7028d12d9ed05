{{ clean_facts('corporate_actions', ref('corporate_action_versions')) }}

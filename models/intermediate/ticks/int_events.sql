{{ config(materialized='view') }}

{{ pending_ticks('events', ['seq', 'channel']) }}

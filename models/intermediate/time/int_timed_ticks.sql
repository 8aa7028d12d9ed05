{{ config(materialized='view') }}

-- Late reports, and cancel and correction records, carry a time that is not the market's.
{% set columns = 'tape_id, dataset_id, source_file, source_row, row_order, event_ns, received_ns, channel' %}
select {{ columns }}, exchange from {{ ref('int_trades') }}
where is_live and is_at_market
union all
select {{ columns }}, exchange from {{ ref('int_quotes') }}
union all
select {{ columns }}, null as exchange from {{ ref('int_events') }}

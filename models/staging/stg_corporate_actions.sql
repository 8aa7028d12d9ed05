{{ config(materialized='view') }}

select * from {{ stored_rows('corporate_actions', ref('stg_parts')) }}

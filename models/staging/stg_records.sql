{{ config(materialized='view') }}

select * from {{ stored_rows('records', ref('stg_parts')) }}

{{ config(materialized='view') }}

select * from {{ stored_rows('closes', ref('stg_parts')) }}

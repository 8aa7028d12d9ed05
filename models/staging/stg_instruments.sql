{{ config(materialized='view') }}

select * from {{ stored_rows('instruments', ref('stg_parts')) }}

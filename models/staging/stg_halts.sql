{{ config(materialized='view') }}

select * from {{ stored_rows('halts', ref('stg_parts')) }}

{{ config(materialized='view') }}

select * from {{ stored_rows('busts', ref('stg_parts')) }}

{{ config(materialized='table') }}

select book, symbol, date, quantity, source from {{ source('config', 'positions') }}
order by all

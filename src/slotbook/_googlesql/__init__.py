"""Runs GoogleSQL on DuckDB: BigQuery's answer or a refusal, never a different answer.

syntax/      text to SQLGlot's tree
rows, values translated queries and expressions, with their types and lineage
clauses/     queries: resolves each name and gives each expression a GoogleSQL type
functions/   one rule for each operator and function; what has no rule is refused
views        INFORMATION_SCHEMA names to the marts, with their scope and permissions
holdings     what the store has data for, to explain a name that matches nothing
catalog      the marts and the scratch space as datasets, and catalog_views their TABLES and COLUMNS
script       statements and variables
scratch      what `creating` makes with CREATE, in a `space` that lasts for a run or for a connection
head_start   what a first query can do while SQLGlot is being imported
session      the DuckDB connection, locked down
"""

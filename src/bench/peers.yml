dependencies:
  - duckdb-cli
  - polars

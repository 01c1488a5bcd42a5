dependencies:
  - duckdb-cli
  - polars
  - libboost-headers>=1.90
  - cxx-compiler

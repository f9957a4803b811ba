"""Tables, from text, Parquet and workbooks, before anything is known of their meaning."""

"""BigQuery job history, offline."""

"""Results, and their statistics, tables and plots."""

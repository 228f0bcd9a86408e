"""The search that first keeps words from being lost, and then lowers the total."""

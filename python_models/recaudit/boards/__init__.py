"""The boards, served or as a report. dbt Charts runs their queries and draws them."""

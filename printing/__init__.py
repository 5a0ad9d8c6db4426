"""Print-and-play sheets. Whatever uses `pen` loads ReportLab, so import that only to print."""

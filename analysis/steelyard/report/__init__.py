"""Reports: answers as a PDF."""

PAPERS = {"a4": "a4", "letter": "us-letter"}

"""Reports: findings as a PDF."""

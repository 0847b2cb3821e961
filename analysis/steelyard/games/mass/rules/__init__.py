"""The procedures, each written once. They make no choices, and are told every distance."""

"""The rule books, profiles and studies that ship with Steelyard."""

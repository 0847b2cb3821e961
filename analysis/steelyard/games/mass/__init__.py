"""Mass combat: units of many warriors, fighting line against line."""

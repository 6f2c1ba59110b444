"""The engines that search for a key, and the readings that they return."""

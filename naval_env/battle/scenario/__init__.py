"""From a battle's scenario file to the record that it starts from."""

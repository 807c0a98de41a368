"""What is to be printed: settings, paper and shops."""

"""What the commands need around the cost marts. The rules themselves are in models/."""

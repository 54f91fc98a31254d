"""What the HTML pages share: the template environment, the frame with its styles, charts, and the file to write."""

"""The HTML report: gather the figures, choose the actions, draw the charts, fill the page."""

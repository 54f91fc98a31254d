"""The HTML report. `page` gathers each part's figures from the marts, redacts them if asked, and fills the page."""

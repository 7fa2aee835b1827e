"""One question a file. Each is a plain function that the page, the API and the command all call."""

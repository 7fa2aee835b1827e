"""From an HTTP request to work and back: admission, jobs, the API, the front page and static files."""

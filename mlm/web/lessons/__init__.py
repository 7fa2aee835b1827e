"""A lesson on the page and in a saved file. `classroom/lessons/` reads it, and `tabs/lesson/` has its markup."""

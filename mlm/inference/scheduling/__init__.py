"""Who is waiting, whose passes run next, and where."""

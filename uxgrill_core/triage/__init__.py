"""Helps a team act on results: groups, trends, issue drafts, review notes, and which links to crawl."""

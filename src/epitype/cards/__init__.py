"""Cards: Markdown files with frontmatter, identified by path."""

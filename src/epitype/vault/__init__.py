"""Cards, which are Markdown files with frontmatter, and the folders that hold them."""

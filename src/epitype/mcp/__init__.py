"""The MCP server: the agent's way to ask and to write."""

"""Memory governance for CLI coding agents.

The public Python surface is `__version__` alone. Programs use the command line, its JSON
output and the MCP tools; every module below this one is internal.
"""

__version__ = "0.2.0"

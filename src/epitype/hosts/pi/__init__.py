"""Pi. Its extension, `shims/pi-extension.js`, speaks the shared hook dialect."""

from epitype.hosts.base import Host


class Pi(Host):
    name = "pi"
    title = "Pi"
    default_folder = ".pi/agent"
    folder_variable = "PI_CODING_AGENT_DIR"
    shell_markers = ("PI_CODING_AGENT",)
    instruction_files = ("AGENTS.md", "CLAUDE.md", ".pi/SYSTEM.md", ".pi/APPEND_SYSTEM.md")
    usual_names = (("bash", "Bash"), ("powershell", "Bash"), ("write", "Write"), ("edit", "Edit"))


HOST = Pi()

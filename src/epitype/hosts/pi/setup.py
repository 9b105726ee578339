"""Pi: one extension forwards its events and offers our tools. It has no command rules."""

from epitype.hosts.setup.script import ScriptSetup


class PiSetup(ScriptSetup):
    own_part = "pi-extension.js"
    scripts_folder = "extensions"


SETUP = PiSetup

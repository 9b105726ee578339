"""Run the real GitHub Copilot CLI against a scripted model."""

from support import chat_model


def run_copilot(binary, home, cwd, prompt, script, arguments, cache, model):
    """It unpacks itself into `cache`, which is slow enough to share."""
    with (
        chat_model.serving(script) as (address, requests),
        chat_model.started(
            [binary, "-p", prompt, *arguments],
            home,
            cwd,
            COPILOT_PROVIDER_BASE_URL=address,
            COPILOT_MODEL=model,
            COPILOT_CACHE_HOME=str(cache),
            COPILOT_OFFLINE="true",
        ) as process,
    ):
        return chat_model.finished(process, requests)

from orchestrator.frontend.server import run_front_end
from orchestrator.runtime.entry import run_main
from orchestrator.settings.service import Settings

run_main(lambda: run_front_end(Settings.from_environment()))

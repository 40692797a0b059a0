from orchestrator.runtime.entry import run_main
from orchestrator.settings.service import Settings
from orchestrator.supervisor.supervisor import run_supervisor

run_main(lambda: run_supervisor(Settings.from_environment()))

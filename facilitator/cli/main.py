"""An offline voice facilitator for tabletop story games. With no command, it plays."""

import argparse
import faulthandler
import sys
from importlib import import_module

from facilitator.frontends.crashes import hush_libraries, report, report_crash
from facilitator.problem import Problem
from facilitator.storage.native import supply_cpp_runtime

COMMANDS = {
    "play": "play a game, by voice or typed",
    "demo": "hear a whole game played by synthesised players",
    "hear": "show what the facilitator would act on in a recording",
    "doctor": "check the microphone, speaker, echo and models",
    "models": "list or download models",
    "ambience": "preview a bed of sound",
}
INTERRUPTED = 130


def _parse(arguments: list[str]) -> argparse.Namespace:
    if not arguments or arguments[0] not in (*COMMANDS, "-h", "--help", "--version"):
        arguments = ["play", *arguments]
    parser = argparse.ArgumentParser(
        prog="facilitator", description=__doc__, epilog="More: facilitator COMMAND --help"
    )
    if arguments[0] == "--version":
        from importlib.metadata import version

        print(f"facilitator {version('facilitator')}")
        parser.exit()
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary.capitalize()}.")
        if name == arguments[0]:  # Only the one that runs is imported.
            module = import_module(f"facilitator.cli.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser.parse_args(arguments)


def main() -> int:
    supply_cpp_runtime()
    args = _parse(sys.argv[1:])
    typed = getattr(args, "text", False)
    voice = "none" if typed else getattr(args, "voice", None)
    if typed:  # No sound library is loaded, so there is no chatter to hush, and last words are simply seen.
        faulthandler.enable(2)
    else:
        hush_libraries(voice)
    try:
        status: int = args.run(args)
    except Problem as problem:
        report(problem, voice)
        return 1
    except KeyboardInterrupt:  # Every step is already saved.
        return INTERRUPTED
    except BrokenPipeError:  # Whoever was reading has stopped.
        return 1
    except Exception:
        import traceback

        report_crash(traceback.format_exc(), voice)
        return 1
    return status

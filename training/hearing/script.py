"""The lines of script.toml, by kind."""

import tomllib
from pathlib import Path

SCRIPT = {
    kind: [" ".join(line.split()) for line in lines.split(",")]
    for kind, lines in tomllib.loads(Path(__file__).with_name("script.toml").read_text()).items()
}
